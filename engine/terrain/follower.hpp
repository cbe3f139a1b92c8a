#pragma once

#include "engine/terrain/meshes/chunk_meshes.hpp"

namespace isomarch::terrain {

/// Loads and drops chunks as a point moves through the world.
class Follower {
public:
    void follow(ChunkMeshes& meshes, const Double3& point, const FollowOptions& options,
                double spacing);
    /// Call when something else has loaded or dropped a chunk.
    void forget() { last_.reset(); }

private:
    std::optional<std::pair<ivec3, FollowOptions>> last_;
};

} // namespace isomarch::terrain
