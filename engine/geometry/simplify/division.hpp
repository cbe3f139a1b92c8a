#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch {

/// A mesh's vertices in blocks, each a box of space.
struct Division {
    /// For each vertex, ascending.
    std::vector<std::uint32_t> blocks;
    /// The number that each vertex and triangle had before.
    std::vector<std::uint32_t> old_vertices;
    std::vector<std::uint32_t> old_triangles;
};

/// Numbers the mesh anew, so that each block is together in memory. `variant` chooses among ways to
/// divide it that have their cuts in different places.
Division divide(Mesh& mesh, int variant);

} // namespace isomarch
