#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include "engine/geometry/mesh/walls.hpp"

#include <cstddef>

namespace isomarch {

/// Collapses edges, the least harmful first, until at most `target` triangles are left or no edge
/// can go. After Garland and Heckbert, "Surface Simplification Using Quadric Error Metrics" (1997).
/// The mesh, `walls` and `min_height` are as for Collapser.
void simplify(Mesh& mesh, Walls* walls, std::size_t target, double min_height,
              const Progress& progress);

} // namespace isomarch
