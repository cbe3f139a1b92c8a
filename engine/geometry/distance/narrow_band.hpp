#pragma once

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

#include <functional>

namespace isomarch {

/// A box gets the values that the whole grid would, if its first and last samples are at multiples
/// of this or at the grid's end.
inline constexpr int coarsest_stride = 16;

/// Gives the signed distance, in world units, at a sample. Called from many threads.
using DistanceAt = std::function<float(const glm::ivec3&)>;

/// Samples a distance from coarse to fine: exactly wherever it is within `band` of `level`, and by
/// interpolation elsewhere. The grid's axes must be at right angles.
SampleGrid<float> sample_narrow_band(const Grid& grid, const DistanceAt& distance_at, double level,
                                     double band, const Stage& stage);

} // namespace isomarch
