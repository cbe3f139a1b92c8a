#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"

#include <glm/common.hpp>

namespace isomarch::viewer {
namespace {

double sum_of_passes(const Contender& contender) {
    double sum = 0;
    for (const gpu::PassTime& pass : contender.live.passes())
        sum += pass.milliseconds;
    return sum;
}

std::string_view what_it_does(Method method) {
    switch (method) {
    case Method::scan:
        return "Counts, adds the counts up, and writes each vertex once for the cells that share "
               "it.";
    case Method::scan_cell:
        return "Counts each cell's 0 to 12 vertices, adds the counts up, and writes each cell at "
               "its sum.";
    case Method::atomic:
        return "In one pass, each cell asks a global counter for each vertex's and triangle's "
               "place.";
    case Method::atomic_grouped:
        return "In one pass, each group of 256 cells adds up its counts and asks the counter once.";
    }
    return {};
}

void method_menu(Comparison& comparison, int side) {
    ImGui::SetNextItemWidth(std::min(em(10), ImGui::GetContentRegionAvail().x - em(4.6F)));
    if (Method method = comparison.pair[side];
        drop_down("##method", method, all_methods, palette::of(method)))
        comparison.show(side, method);
    tooltip(what_it_does(comparison.pair[side]));
}

ImU32 color_of_pass(Method method, std::size_t index) {
    constexpr std::array strengths{1.0F, 0.45F, 0.8F, 0.3F, 0.62F};
    return palette::faded(palette::of(method), strengths[index % strengths.size()]);
}

/// The passes end to end, then their names and times.
void draw_passes(const Contender& contender, double full_width_ms) {
    const Rectangle track = canvas("passes", 0, em(0.65F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    float start = 0;
    vec2 key = track.at(0, 1) + vec2(0, em(0.85F));
    for (std::size_t index = 0; const gpu::PassTime& pass : contender.live.passes()) {
        const ImU32 color = color_of_pass(contender.method(), index++);
        const float end = start + float(pass.milliseconds / full_width_ms);
        list.AddRectFilled(
            glm::round(track.at(start, 0)),
            glm::max(glm::round(track.at(end, 1)) - vec2(1, 0), track.at(start, 0) + 1.0F), color);
        start = end;

        const std::string time = milliseconds(pass.milliseconds);
        const std::string label = pass.name + ' ' + time.substr(0, time.find(' '));
        const float width = em(0.75F) + width_of(label, Face::small);
        if (key.x + width > track.end().x && key.x > track.corner.x)
            key = {track.corner.x, key.y + em(0.95F)};
        list.AddRectFilled(key - vec2(0, em(0.25F)), key + vec2(em(0.5F), em(0.25F)), color, 2);
        draw_text(label, key + vec2(em(0.75F), 0), {0, 0.5F});
        key.x += width + em(0.7F);
    }
}

} // namespace

void passes_panel(Comparison& comparison, int side, bool has_room_to_explain) {
    method_menu(comparison, side);
    const Contender& contender = comparison.shown(side);
    if (contender.is_too_large()) {
        paragraph("With this method the mesh exceeds the device's buffers. Try another method, "
                  "level or resolution.",
                  palette::amber);
        return;
    }
    if (const auto spread = contender.spread()) {
        ImGui::SameLine();
        right_text(milliseconds(spread->median), palette::text, Face::strong);
    }
    if (has_room_to_explain) {
        const float after_two_lines = ImGui::GetCursorPosY() + em(2.1F); // The bars stay level.
        paragraph(what_it_does(contender.method()));
        ImGui::SetCursorPosY(after_two_lines);
    }
    // Both sides have one scale.
    draw_passes(contender, std::max({sum_of_passes(comparison.shown(0)),
                                     sum_of_passes(comparison.shown(1)), 1e-6}));
}

} // namespace isomarch::viewer
