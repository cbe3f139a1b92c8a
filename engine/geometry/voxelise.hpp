#pragma once

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/sample_grid.hpp"
#include "engine/geometry/solid.hpp"

namespace isomarch {

/// Which samples lie in the solid. The grid's axes must be at right angles.
SampleGrid<bool> voxelise(const Solid& solid, const Grid& grid, const Stage& stage);

} // namespace isomarch
