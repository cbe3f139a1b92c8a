#pragma once

#include "engine/terrain/meshes/chunk_meshes.hpp"
#include "engine/terrain/world/edits/pager.hpp"

namespace isomarch::terrain {

/// The chunks whose samples a mesh depends on.
std::vector<ChunkKey> sources_of(const ChunkKey& mesh);
/// The chunks whose meshes may depend on some samples. The seams are 1 for those of which that is
/// true only of the meshes that have any.
ChunkSet dependents_of(std::span<const Block> blocks);

/// Has meshes made for as long as they have users, each once the edits that it shows are on the
/// GPU.
class Loader {
public:
    Loader(ChunkMeshes& meshes, Pager& pager) : meshes_(meshes), pager_(pager) {}

    void acquire(const ChunkKey& mesh, bool is_urgent = false);
    void release(const ChunkKey& mesh);

    /// Those of `dependents_of` that are loaded.
    std::vector<ChunkKey> meshes_among(const ChunkSet& dependents) const;
    std::vector<ChunkKey> pages_of(const ChunkKey& mesh) const;
    /// Their pages must be on the GPU.
    void invalidate(std::span<const ChunkKey> changed);

    /// In each update, this comes first, and keeps the pages that a batch may still read.
    void hold_pages();
    void start_loads(bool only_urgent);
    bool is_idle() const { return urgent_.empty() && waiting_.empty(); }

private:
    void hold(const ChunkKey& mesh, std::vector<ChunkKey> pages);
    void start_loads_of(std::deque<ChunkKey>& meshes);
    bool is_used(const ChunkKey& mesh) const;

    ChunkMeshes& meshes_;
    Pager& pager_;
    /// For each chunk, the seams that each user has asked for.
    ChunkMap<std::vector<uint>> users_;
    /// These may list meshes that nobody wants any more, and some twice.
    std::deque<ChunkKey> urgent_;
    std::deque<ChunkKey> waiting_;
    ChunkMap<std::vector<ChunkKey>> held_pages_;
};

} // namespace isomarch::terrain
