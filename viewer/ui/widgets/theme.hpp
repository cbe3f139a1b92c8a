#pragma once

#include "viewer/ui/widgets/imgui.hpp"

#include <isomarch/method.hpp>

namespace isomarch::viewer {

namespace palette {

inline constexpr ImU32 bar = IM_COL32(20, 22, 27, 255);
inline constexpr ImU32 panel = IM_COL32(27, 30, 36, 255);
inline constexpr ImU32 well = IM_COL32(17, 19, 23, 255);
inline constexpr ImU32 control = IM_COL32(43, 47, 57, 255);
inline constexpr ImU32 control_hovered = IM_COL32(55, 61, 73, 255);
inline constexpr ImU32 control_active = IM_COL32(68, 75, 90, 255);
inline constexpr ImU32 rule = IM_COL32(46, 50, 60, 255);
inline constexpr ImU32 text = IM_COL32(229, 232, 238, 255);
inline constexpr ImU32 muted = IM_COL32(150, 158, 173, 255);
inline constexpr ImU32 accent = IM_COL32(58, 123, 232, 255);
inline constexpr ImU32 accent_hovered = IM_COL32(86, 148, 250, 255);
inline constexpr ImU32 amber = IM_COL32(255, 184, 72, 255);
inline constexpr ImU32 green = IM_COL32(98, 208, 142, 255);
inline constexpr ImU32 red = IM_COL32(248, 113, 113, 255);
inline constexpr ImU32 sky_top = IM_COL32(52, 59, 73, 255);
inline constexpr ImU32 sky_bottom = IM_COL32(22, 24, 30, 255);

inline constexpr std::array axes{IM_COL32(242, 92, 97, 255), IM_COL32(115, 209, 107, 255),
                                 IM_COL32(92, 153, 255, 255)};

constexpr ImU32 of(Method method) {
    constexpr std::array colors{IM_COL32(72, 207, 173, 255), IM_COL32(96, 165, 250, 255),
                                IM_COL32(251, 140, 96, 255), IM_COL32(196, 148, 250, 255)};
    return colors[std::size_t(method)];
}

constexpr ImU32 faded(ImU32 color, float opacity) {
    return (color & ~IM_COL32_A_MASK) | ImU32(opacity * 255) << IM_COL32_A_SHIFT;
}

} // namespace palette

enum class Face { body, strong, small, title };

ImFont* font(Face face);

/// Replaces the fonts and the style. `scale` is in pixels of the framebuffer, of which there are
/// `density` to one unit of the window.
void apply_theme(float scale, float density);

} // namespace isomarch::viewer
