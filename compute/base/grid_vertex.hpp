#pragma once

#include <array>

namespace isomarch {

using Float3 = std::array<float, 3>;

#include "compute/base/grid_vertex.glsl"

} // namespace isomarch
