#pragma once

#include "compute/base/grid_vertex.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>

namespace isomarch::march {

using glm::ivec2;
using glm::ivec3;
using glm::uint;
using glm::uvec2;
using glm::uvec3;
using glm::uvec4;
using glm::vec2;
using glm::vec3;

#include "compute/march/common/layout.glsl"

inline constexpr std::size_t vertex_bytes = sizeof(GridVertex);
inline constexpr std::size_t triangle_bytes = 3 * sizeof(uint);

} // namespace isomarch::march
