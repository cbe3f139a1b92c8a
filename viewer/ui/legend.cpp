#include "viewer/ui/panels.hpp"

#include <cmath>

namespace isomarch::viewer {
namespace {

void draw_color_bar(const ColorScale& scale, const std::array<double, 2>& range,
                    const Rectangle& pane) {
    const Rectangle bar{pane.at(0, 0.5F) + vec2(em(1.1F), -em(6)), {em(0.9F), em(12)}};
    const auto value_at = [&](float down) { return std::lerp(range[1], range[0], down); };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int y = 0; y < int(bar.size.y); ++y) {
        const auto [red, green, blue] = scale.color_of(value_at((float(y) + 0.5F) / bar.size.y));
        list.AddRectFilled(bar.corner + vec2(0, y), bar.at(1, 0) + vec2(0, y + 1),
                           ImGui::ColorConvertFloat4ToU32({red, green, blue, 1}));
    }
    for (const float down : {0.0F, 0.5F, 1.0F})
        draw_text(fmt::format("{:.4g}", value_at(down)), bar.at(1, down) + vec2(em(0.4F), 0),
                  {0, 0.5F}, palette::text);
}

} // namespace

void legend(const Scene& scene, const std::optional<Double3>& point, const Rectangle& pane) {
    const Painting& painting = *scene.painting();
    const ColorOptions options = scene.color_options();
    if (painting.fields().size() == 1)
        draw_color_bar(options.scale, painting.volume().range_for(scene.colors()), pane);
    if (!point)
        return;
    const double value = painting.value_at(*point, options);
    const std::string words = std::isnan(value) ? "no value" : fmt::format("{:.5g}", value);
    const vec2 middle =
        vec2(ImGui::GetMousePos()) + vec2(em(1.2F) + width_of(words) / 2, -em(0.9F));
    const vec2 reach(width_of(words) / 2 + em(0.4F), em(0.7F));
    ImGui::GetWindowDrawList()->AddRectFilled(middle - reach, middle + reach, palette::well,
                                              em(0.25F));
    draw_text(words, middle, vec2(0.5F), palette::text, Face::body);
}

} // namespace isomarch::viewer
