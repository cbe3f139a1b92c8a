#include "compute/base/case_table.hpp"
#include "engine/core/math.hpp"
#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/panels/cell_picture.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace isomarch::viewer {
namespace {

void draw_compass(const Orbit& orbit, const Rectangle& pane) {
    const vec2 middle = pane.at(0, 1) + vec2(em(2.9F), -em(2.9F));
    const glm::dmat3 to_view = glm::transpose(orbit.axes());
    std::array back_to_front{0, 1, 2};
    std::ranges::sort(back_to_front, {}, [&](int axis) { return to_view[axis].z; });
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const int axis : back_to_front) {
        const vec2 tip = middle + em(1.7F) * vec2(to_view[axis].x, -to_view[axis].y);
        list.AddLine(middle, tip, palette::axes[axis], em(0.12F));
        list.AddCircleFilled(tip, em(0.5F), palette::axes[axis]);
        draw_text(std::string(1, "XYZ"[axis]), tip, vec2(0.5F), palette::well);
    }
}

/// It is true at the depth of the camera's target.
void draw_scale(const Orbit& orbit, const std::string& units, const Rectangle& pane) {
    const double per_pixel = orbit.height() / pane.size.y;
    const double length = round_number_below(per_pixel * em(7));
    const vec2 right = pane.end() - em(1.1F);
    const vec2 left = right - vec2(std::round(length / per_pixel), 0);
    const vec2 tick(0, em(0.25F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const vec2 point : {left - tick, left, right, right - tick})
        list.PathLineTo(point + 0.5F);
    list.PathStroke(palette::muted);
    draw_text(fmt::format("{:g}{}{}", length, units.empty() ? "" : " ", units),
              (left + right) / 2.0F - tick, {0.5F, 1});
}

void draw_brush(const Sculpting& sculpting, const RayHit& hit, const Rectangle& pane) {
    const glm::dvec3 normal = to_glm(hit.normal);
    const glm::dvec3 across = std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0);
    const glm::dvec3 first = glm::normalize(glm::cross(normal, across));
    const glm::dvec3 second = glm::cross(normal, first);
    const auto on_screen = [&](const glm::dvec3& offset) {
        return pane.from_middle(
            sculpting.orbit.project(to_glm(hit.position) + sculpting.brush_radius() * offset));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    constexpr int corners = 48;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        list.PathLineTo(on_screen(std::cos(angle) * first + std::sin(angle) * second));
    }
    list.PathStroke(IM_COL32_WHITE, ImDrawFlags_Closed, em(0.12F));
    list.AddLine(on_screen({}), on_screen(0.5 * normal), IM_COL32_WHITE, em(0.12F));
}

void draw_crop(const Workspace& workspace, const Rectangle& pane) {
    const std::vector<glm::dvec3> corners = workspace.crop_corners();
    const Orbit& orbit = workspace.orbit;
    for (int edge = 0; edge < edges_per_cell && !corners.empty(); ++edge) {
        const glm::dvec3& start = corners[edge_start(edge)];
        const glm::dvec3& end = corners[edge_end(edge)];
        if (orbit.is_in_front(start) && orbit.is_in_front(end))
            ImGui::GetWindowDrawList()->AddLine(pane.from_middle(orbit.project(start)),
                                                pane.from_middle(orbit.project(end)),
                                                palette::amber, em(0.08F));
    }
}

} // namespace

void overlays(Workspace& workspace, const Rectangle& pane) {
    const bool has_room = std::min(pane.size.x, pane.size.y) > em(12); // Or they cover the mesh.
    if (has_room)
        draw_compass(workspace.active_orbit(), pane);
    if (const Sculpting* const sculpting = workspace.active_sculpting()) {
        if (const auto& hit = sculpting->hit();
            hit && hit->distance > 2 * sculpting->brush_radius())
            draw_brush(*sculpting, *hit, pane);
    } else if (workspace.scene && has_room) {
        draw_scale(workspace.orbit, workspace.scene->field().info().units, pane);
    }
    if (workspace.mode() == Mode::explore && workspace.previews_all_steps)
        draw_crop(workspace, pane);
    if (const auto& comparison = workspace.comparison; comparison && comparison->cell)
        mark_cell(comparison->cell->cell, comparison->cell->grid, workspace.orbit, pane);
}

} // namespace isomarch::viewer
