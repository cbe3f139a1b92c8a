#pragma once

#include "viewer/ui/widgets/imgui.hpp"

#include <isomarch/context.hpp>

namespace isomarch::viewer {

/// How many pixels of the framebuffer a rectangle covers.
glm::ivec2 pixels_of(const Rectangle& place);

/// Draws a texture that has premultiplied alpha and its bottom row first.
void draw_picture(const Context& context, unsigned texture, const Rectangle& place);

} // namespace isomarch::viewer
