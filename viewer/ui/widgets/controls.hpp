#pragma once

#include "viewer/ui/widgets/widgets.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

// Each returns whether the user has pressed it or changed its value.

namespace isomarch::viewer {

float button_width(const char* label);
bool primary_button(const char* label);
float checkbox_width(const char* label);
/// Shows its label up to any `##`.
bool checkbox(const char* label, bool& is_on);
/// A menu of options, as wide as the next item.
bool drop_down(const char* id, int& chosen, std::span<const std::string_view> options,
               ImU32 color = palette::text);
/// A swatch that opens a picker.
bool color_well(const char* id, std::array<float, 3>& color);

/// Call before the frame's drop-downs and colour wells. Returns whether one was open.
bool close_open_popup();

/// A drop-down for values that have a `name`.
template <typename Enum, std::size_t Count>
    requires std::is_enum_v<Enum>
bool drop_down(const char* id, Enum& chosen, const std::array<Enum, Count>& values,
               ImU32 color = palette::text) {
    std::array<std::string_view, Count> names{};
    std::ranges::transform(values, names.begin(), [](Enum value) { return name(value); });
    auto index = int(std::ranges::find(values, chosen) - values.begin());
    const bool has_changed = drop_down(id, index, std::span<const std::string_view>(names), color);
    chosen = values[index];
    return has_changed;
}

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
