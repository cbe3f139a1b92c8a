#include "viewer/ui/widgets/plot.hpp"

#include "viewer/model/figures.hpp"
#include "viewer/ui/widgets/widgets.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::viewer {
namespace {

constexpr double shortest_time = 1e-4;

/// The times that get a line, from the bottom of the plot to its top.
std::vector<double> grid_lines(std::span<const Curve> curves, bool is_logarithmic) {
    double least = HUGE_VAL;
    double most = shortest_time;
    for (const Curve& curve : curves)
        for (const glm::dvec2& point : curve.points) {
            least = std::min(least, std::max(point.y, shortest_time));
            most = std::max(most, point.y);
        }
    if (least > most)
        return {};
    std::vector lines{is_logarithmic ? std::pow(10.0, std::floor(std::log10(least))) : 0};
    const double step = round_number_below(most / 1.5);
    while (lines.back() <= most)
        lines.push_back(is_logarithmic ? lines.back() * 10 : lines.back() + step);
    return lines;
}

} // namespace

void plot_times(std::span<const Curve> curves, std::span<const Tick> ticks, bool is_logarithmic) {
    const Rectangle well = canvas("plot", 0, std::max(ImGui::GetContentRegionAvail().y, em(6)));
    draw_well(well);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::vector<double> lines = grid_lines(curves, is_logarithmic);
    if (lines.empty())
        return;

    const vec2 before(em(3.9F), em(0.75F));
    const Rectangle area{well.corner + before, well.size - before - vec2(em(1.2F), em(1.45F))};
    const auto place = [&](const glm::dvec2& point) {
        const double height = is_logarithmic
                                  ? std::log(std::max(point.y, shortest_time) / lines.front()) /
                                        std::log(lines.back() / lines.front())
                                  : point.y / lines.back();
        return area.at(float(point.x), float(1 - height));
    };
    for (const double time : lines) {
        const vec2 left = glm::round(place({0, time}));
        list.AddLine(left, left + vec2(area.size.x, 0), palette::rule);
        draw_text(fmt::format("{:g} ms", time), left - vec2(em(0.4F), 0), {1, 0.5F});
    }
    for (const Tick& tick : ticks)
        draw_text(tick.label, area.at(float(tick.share), 1) + vec2(0, em(0.3F)), {0.5F, 0});
    for (const Curve& curve : curves) {
        for (const glm::dvec2& point : curve.points)
            list.PathLineTo(place(point));
        list.PathStroke(curve.color, 0, em(1) / 10);
        if (is_logarithmic)
            for (const glm::dvec2& point : curve.points)
                list.AddCircleFilled(place(point), em(0.18F), curve.color);
    }
}

} // namespace isomarch::viewer
