#pragma once

#include <array>

namespace isomarch {

using Float3 = std::array<float, 3>;

#include "compute/base/grid_vertex.glsl"

/// A float holds a vertex exactly in a grid of up to this many samples a side.
inline constexpr int longest_exact_side = (1 << 24) / steps_per_edge;

} // namespace isomarch
