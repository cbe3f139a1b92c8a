#pragma once

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/solid.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

namespace isomarch {

/// Which samples of a box lie in the solid. The grid's axes must be at right angles. The answer for
/// a sample is the same in any box that starts at multiples of 16.
SampleGrid<bool> voxelise(const Solid& solid, const Grid& grid, const Region& box,
                          const Stage& stage);

} // namespace isomarch
