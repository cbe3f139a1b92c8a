#pragma once

#include "engine/geometry/mesh/solid.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

namespace isomarch {

/// Which samples lie in the solid. The grid's axes must be at right angles.
SampleGrid<bool> voxelise(const Solid& solid, const Grid& grid, const Stage& stage);

} // namespace isomarch
