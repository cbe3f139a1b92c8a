#pragma once

#include "engine/terrain/meshes/chunk_meshes.hpp"

#include <isomarch/world.hpp>

namespace isomarch::terrain {

/// The commands of the chunks that are shown and have a mesh, the finest first.
class DrawList {
public:
    using Entry = std::pair<const ChunkKey, LoadedChunk>;

    DrawList(gpu::Device& device, const MeshPool& pool);

    /// Takes the seams of each chunk. They stay loaded until the next call.
    void choose(const ChunkMap<uint>& shown, const ChunkMeshes& meshes);
    /// Copies the commands as the pool now has them.
    void refresh();

    MeshLayout all() const { return layout_with(all_); }
    MeshLayout culled(const Matrix4& world_to_clip, double spacing);
    std::span<const Entry* const> entries() const { return entries_; }
    std::size_t bytes() const { return shown_.size() + all_.size() + culled_.size(); }

private:
    MeshLayout layout_with(const gpu::Buffer& list) const;
    void copy_into(gpu::Buffer& list, const glm::mat4& planes, ivec3 zero);

    gpu::Device& device_;
    const MeshPool& pool_;
    const gpu::Program& pass_;
    std::vector<const Entry*> entries_;
    gpu::ParameterBuffer shown_;
    gpu::BufferRange shown_range_;
    gpu::Buffer all_;
    gpu::Buffer culled_;
};

} // namespace isomarch::terrain
