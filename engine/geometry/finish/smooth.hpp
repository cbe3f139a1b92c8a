#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// After Taubin, "A Signal Processing Approach to Fair Surface Design" (1995). No triangle's least
/// height falls below `min_height`, or falls further if it is below already. The mesh must have no
/// unused vertices.
/// `walls` is null for a plain mesh.
void smooth(Mesh& mesh, const Walls* walls, int steps, double min_height, const Progress& progress);

} // namespace isomarch
