#pragma once

#include <glm/vec2.hpp>

#include <cmath>

// Dear ImGui, with its points convertible to and from glm's.
#define IM_VEC2_CLASS_EXTRA                                                                        \
    ImVec2(const glm::vec2& point) : x(point.x), y(point.y) {}                                     \
    operator glm::vec2() const {                                                                   \
        return {x, y};                                                                             \
    }

#include <imgui.h>

namespace isomarch::viewer {

using glm::vec2;

/// A length in heights of the text, so that it follows the display's scale.
inline float em(float count) {
    return std::round(count * ImGui::GetFontSize());
}

struct Rectangle {
    vec2 corner{};
    vec2 size{};

    vec2 end() const { return corner + size; }
    vec2 at(float share_x, float share_y) const { return corner + size * vec2(share_x, share_y); }
    /// Of a place in heights of the rectangle, rightward and upward.
    vec2 from_middle(vec2 place) const { return at(0.5F, 0.5F) + size.y * vec2(place.x, -place.y); }
};

} // namespace isomarch::viewer
