#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace isomarch::terrain {

using glm::ivec3;
using glm::uint;
using glm::uvec2;
using glm::vec3;
using glm::vec4;

#include "engine/terrain/layout.glsl"
#include "engine/terrain/samples/piece.glsl"

} // namespace isomarch::terrain
