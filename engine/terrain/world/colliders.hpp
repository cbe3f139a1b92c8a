#pragma once

#include "engine/terrain/world/loader.hpp"
#include "engine/terrain/world/wish.hpp"

namespace isomarch::terrain {

/// The finest chunks around some points, with no seams, whatever is drawn there.
class Colliders {
public:
    Colliders(const Extent& extent, Loader& loader, const ChunkMeshes& meshes)
        : extent_(extent), loader_(loader), meshes_(meshes) {}

    /// Returns whether there are fewer than before.
    bool surround(std::span<const Double3> points, double radius, double spacing);
    /// Takes what the update of the meshes has changed.
    void update(std::span<const ChunkKey> changed);

    bool has(const ChunkKey& chunk) const { return chunks_.contains(chunk); }
    std::size_t pending_count() const { return pending_.size(); }
    std::vector<Int3> take_changed() { return indices_of(std::exchange(changed_, {})); }

private:
    void note_if_not_empty(const ChunkKey& chunk);

    Extent extent_;
    Loader& loader_;
    const ChunkMeshes& meshes_;
    ChunkSet chunks_;
    ChunkSet pending_;
    std::vector<ChunkKey> changed_;
};

} // namespace isomarch::terrain
