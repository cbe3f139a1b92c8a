#pragma once

#include <isomarch/renderer.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace isomarch::render {

using glm::ivec3;
using glm::mat4;
using glm::uint;
using glm::vec2;
using glm::vec3;
using glm::vec4;

#include "engine/render/layout.glsl"

/// Does in doubles all the arithmetic that involves world positions. Throws for a bad camera.
View make_view(const Affine& to_world, const Camera& camera, const Style& style, double aspect);

} // namespace isomarch::render
