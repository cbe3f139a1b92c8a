#pragma once

#include "compute/gl/fence.hpp"
#include "engine/core/grid_mesh.hpp"
#include "engine/extract/mesh_storage.hpp"

#include <isomarch/pending.hpp>

namespace isomarch {

/// An extraction whose mesh is in the buffers only if its Report, which is still to come, says so.
struct UnsettledMesh {
    gl::BufferRange report;
    Affine to_world;
};

/// Where a mesh is on the GPU. A `uvec2` counts vertices, then triangles.
struct MeshLocation {
    const MeshStorage& storage;
    /// Its DrawCommand, which settles where in the range below it lies.
    gl::BufferRange command;
    glm::uvec2 first;
    glm::uvec2 count;
    /// Oldest first. The last one that had room overrides the read-back's affine.
    std::vector<UnsettledMesh> unsettled{};
};

/// A mesh on its way from the GPU.
struct MeshCopy {
    /// These wait, and point into the staging buffer.
    std::span<const GridVertex> vertices() const;
    std::span<const Triangle> triangles() const;
    const Affine& settled_to_world() const;

    Context context;
    gl::Buffer staging; ///< The command, the vertices, the triangles, then the reports.
    gl::Fence fence;
    glm::uvec2 first;
    std::size_t triangles_offset;
    Affine to_world;
    bool has_copies;
    std::vector<UnsettledMesh> unsettled; ///< With the places of their reports in `staging`.
};

/// Copies through a staging buffer, since every later extraction is slower on NVIDIA's driver once
/// a buffer has been read directly. `has_copies` says that cells have their own vertices.
MeshCopy start_copy(const Context& context, const MeshLocation& mesh, const Affine& to_world,
                    bool has_copies);

Pending<Mesh> in_world_space(MeshCopy copy);

} // namespace isomarch
