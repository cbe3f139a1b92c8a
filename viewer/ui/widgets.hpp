#pragma once

#include "viewer/ui/theme.hpp"

#include <fmt/core.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

// The pieces that panels are made of. Text is shown as it is, whatever `%` or `##` it holds.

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

/// A fixed window without decoration.
void panel(const char* id, const Rectangle& place, ImU32 color, const std::function<void()>& body,
           ImGuiWindowFlags flags = 0);
/// A heading that folds. Returns whether it is open.
bool section(const char* title, bool starts_open = true);
/// Labels a row, and gives the next item the rest of it, less `kept` for more items.
void row(std::string_view label, float kept = 0);
/// Has the next items, of this width together, stand at the end of the present line.
void align_right(float width);
/// Takes room in the layout, all the width that is left if `width` is zero.
Rectangle canvas(const char* id, float width, float height);

float button_width(const char* label);
bool primary_button(const char* label);
/// A row of options, of which one is chosen, as wide as the next item.
bool segments(const char* id, int& chosen, std::initializer_list<const char*> options);

template <typename Enum>
bool segments(const char* id, Enum& chosen, std::initializer_list<const char*> options) {
    int index = int(chosen);
    const bool has_changed = segments(id, index, options);
    chosen = Enum(index);
    return has_changed;
}

/// A bar to drag. Ctrl and a click types a value, which may lie outside the range.
bool slider(const char* id, double& value, double least, double most, const char* format = "%.3g",
            ImGuiSliderFlags flags = 0);
bool slider(const char* id, int& value, int least, int most, ImGuiSliderFlags flags = 0);
/// Takes only finite numbers.
bool number_box(const char* id, double& value);

} // namespace isomarch::viewer
