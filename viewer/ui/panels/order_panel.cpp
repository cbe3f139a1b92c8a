#include "viewer/ui/panels.hpp"

#include <glm/trigonometric.hpp>

#include <numbers>

namespace isomarch::viewer {
namespace {

/// The hues of engine/render/order.frag.
void draw_hues(const Rectangle& bar) {
    for (int x = 0; x < int(bar.size.x); ++x) {
        const glm::vec3 turns = float(x) / bar.size.x + glm::vec3(0, 0.33F, 0.67F);
        const glm::vec3 hue = 0.6F + 0.3F * glm::cos(2 * std::numbers::pi_v<float> * turns);
        ImGui::GetWindowDrawList()->AddRectFilled(
            bar.corner + vec2(x, 0), bar.at(0, 1) + vec2(x + 1, 0),
            ImGui::ColorConvertFloat4ToU32({hue.x, hue.y, hue.z, 1}));
    }
}

} // namespace

void order_panel(Comparison& comparison) {
    if (!section("Order"))
        return;
    checkbox("Colour by place in the buffer", comparison.colors_by_order);
    if (!comparison.colors_by_order)
        return;
    const Rectangle key = canvas("hues", 0, em(1.6F));
    draw_hues({key.corner, {key.size.x, em(0.6F)}});
    draw_text("first triangle", key.at(0, 1), {0, 1});
    draw_text("last", key.end(), {1, 1});
    paragraph("Stripes are runs of neighbours in the buffer. A prefix sum's stand still, and an "
              "atomic counter's change with each run.");
}

} // namespace isomarch::viewer
