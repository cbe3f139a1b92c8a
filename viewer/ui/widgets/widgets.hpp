#pragma once

#include "viewer/ui/widgets/theme.hpp"

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>

// Text and layout. Text is shown as it is, whatever `%` or `##` it holds.

namespace isomarch::viewer {

void text(std::string_view words, ImU32 color = palette::text, Face face = Face::body);
void paragraph(std::string_view words, ImU32 color = palette::muted, Face face = Face::small);
/// Against the right edge of the window or the table's column.
void right_text(std::string_view words, ImU32 color = palette::text, Face face = Face::body);
/// Outside the layout. `anchor` says which part of the text is at `place`, from (0, 0) to (1, 1).
void draw_text(std::string_view words, vec2 place, vec2 anchor, ImU32 color = palette::muted,
               Face face = Face::small);
float width_of(std::string_view words, Face face = Face::body);
/// `words`, with an ellipsis in the middle if they are wider than this.
std::string shortened(std::string words, float width, Face face = Face::body);
/// For the item before it.
void tooltip(std::string_view words);

/// An arrowhead that points down or to the right.
void draw_chevron(vec2 middle, bool points_down, ImU32 color);

/// The dark ground of a plot or a picture.
void draw_well(const Rectangle& place);

/// A fixed window without decoration.
void panel(const char* id, const Rectangle& place, ImU32 color, const std::function<void()>& body,
           ImGuiWindowFlags flags = 0);
/// A heading that folds. It opens when it is first needed, unless the user has folded it. Returns
/// whether it is open.
bool section(const char* title, bool is_needed = true);
/// Labels a row, and gives the next item the rest of it, less `kept` for more items.
void row(std::string_view label, float kept = 0);
/// Has the next items, of this width together, stand at the end of the present line.
void align_right(float width);
/// Takes room in the layout, all the width that is left if `width` is zero.
Rectangle canvas(const char* id, float width, float height);

} // namespace isomarch::viewer
