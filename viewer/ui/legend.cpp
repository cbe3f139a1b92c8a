#include "viewer/ui/panels.hpp"

#include <fmt/ranges.h>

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

void draw_at_cursor(const std::string& words) {
    const vec2 middle =
        vec2(ImGui::GetMousePos()) + vec2(em(1.2F) + width_of(words) / 2, -em(0.9F));
    const vec2 reach(width_of(words) / 2 + em(0.4F), em(0.7F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(middle - reach, middle + reach, palette::well, em(0.25F));
    draw_text(words, middle, vec2(0.5F), palette::text, Face::body);
}

} // namespace

void legend(Workspace& workspace, const std::function<std::optional<Double3>()>& pick,
            const Rectangle& pane) {
    const Scene* const scene = workspace.active_scene();
    if (!scene)
        return;
    const Parts* const parts = workspace.active_parts();
    const Painting* const painting =
        workspace.look.coloring == Coloring::vertex_colors ? scene->painting() : nullptr;
    if (painting && painting->fields().size() == 1)
        draw_color_bar(scene->color_options().scale, painting->volume().range_for(scene->colors()),
                       pane);
    const std::optional<Double3> point = parts || painting ? pick() : std::nullopt;
    if (!point)
        return;
    std::vector<std::string> words;
    if (const ShownPart* const part = parts ? parts->part_at(*point) : nullptr)
        words.push_back(part->look.name);
    if (painting) {
        const double value = painting->value_at(*point, scene->color_options());
        words.push_back(std::isnan(value) ? "no value" : fmt::format("{:.5g}", value));
    }
    if (!words.empty())
        draw_at_cursor(fmt::to_string(fmt::join(words, ": ")));
}

} // namespace isomarch::viewer
