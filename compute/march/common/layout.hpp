#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>

namespace isomarch::march {

using glm::ivec3;
using glm::uint;
using glm::uvec2;
using glm::uvec3;
using glm::vec2;
using glm::vec3;

#include "compute/march/common/layout.glsl"

/// A position and a normal in grid space, three floats each.
inline constexpr std::size_t vertex_bytes = 24;
inline constexpr std::size_t triangle_bytes = 12;

} // namespace isomarch::march
