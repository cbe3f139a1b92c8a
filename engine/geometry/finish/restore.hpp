#pragma once

#include <isomarch/progress.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// Gives parts their `volumes` back, by moving each wall away from the side that lacks more.
void restore_volumes(Mesh& mesh, const Walls& walls, std::span<const double> volumes,
                     double min_height, const Progress& progress);

} // namespace isomarch
