#pragma once

#include "compute/gpu/readback.hpp"
#include "engine/core/mesh/grid_mesh.hpp"
#include "engine/extract/mesh_storage.hpp"

#include <isomarch/pending.hpp>

#include <optional>

namespace isomarch {

/// An extraction whose mesh is in the buffers only if its Report, which is still to come, says so.
struct UnsettledMesh {
    gpu::Readback report;
    Affine to_world;
};

/// Where a mesh is on the GPU. A `uvec2` counts vertices, then triangles.
struct MeshLocation {
    const MeshStorage& storage;
    /// Its DrawCommand, which settles where in the range below it lies.
    gpu::BufferRange command;
    glm::uvec2 first;
    glm::uvec2 count;
    /// Oldest first. The last one that had room overrides the read-back's affine.
    std::vector<UnsettledMesh> unsettled{};
    /// Either none or the storage's.
    VertexExtra extra = VertexExtra::none;
};

/// A mesh on its way from the GPU.
struct MeshCopy {
    /// These wait, and point into the read-back.
    std::span<const GridVertex> vertices() const;
    std::span<const Triangle> triangles() const;
    std::span<const std::byte> extras() const;
    const Affine& settled_to_world() const;

    gpu::Readback contents; ///< The command, the vertices, the triangles, then any extras.
    glm::uvec2 first;
    std::size_t triangles_offset;
    std::size_t extras_offset;
    VertexExtra extra;
    Affine to_world;
    bool has_copies;
    std::vector<UnsettledMesh> unsettled;
};

/// `has_copies` says that cells have their own vertices. Mapped memory is slow to allocate, so the
/// `contents` of a copy that is done with may be handed in, to be used again if they are enough.
MeshCopy start_copy(gpu::Device& device, const MeshLocation& mesh, const Affine& to_world,
                    bool has_copies, std::optional<gpu::Readback> spare = {});

Pending<Mesh> in_world_space(const Context& context, const MeshCopy& copy);

} // namespace isomarch
