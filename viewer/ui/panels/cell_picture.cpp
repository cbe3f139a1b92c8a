#include "viewer/ui/panels/cell_picture.hpp"

#include "engine/core/math.hpp"
#include "viewer/ui/widgets/widgets.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

namespace isomarch::viewer {
namespace {

/// Takes a place within the cell to the screen.
using Projection = std::function<vec2(const glm::dvec3&)>;

void draw_edges(const Projection& on_screen, ImU32 color) {
    for (int edge = 0; edge < edges_per_cell; ++edge)
        ImGui::GetWindowDrawList()->AddLine(on_screen(corner_offset(edge_start(edge))),
                                            on_screen(corner_offset(edge_end(edge))), color,
                                            em(0.06F));
}

void draw_triangles(const Cell& cell, const Projection& on_screen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Triangle& triangle : cell.triangles) {
        const auto corner = [&](int index) {
            return on_screen(to_glm(cell.vertices[triangle[index]]));
        };
        list.AddTriangleFilled(corner(0), corner(1), corner(2),
                               palette::faded(palette::accent, 0.35F));
        list.AddTriangle(corner(0), corner(1), corner(2), palette::accent_hovered, em(0.06F));
    }
}

void draw_corners(const Cell& cell, const Projection& on_screen) {
    for (int corner = 0; corner < 8; ++corner) {
        const bool is_inside = (cell.case_number >> corner & 1) != 0;
        const vec2 middle = on_screen(corner_offset(corner));
        ImGui::GetWindowDrawList()->AddCircleFilled(
            middle, em(0.5F), is_inside ? palette::amber : palette::control_active);
        draw_text(std::to_string(corner), middle, vec2(0.5F),
                  is_inside ? palette::well : palette::text);
    }
}

/// Where a letter beside the point is furthest from all that is `taken`.
vec2 free_place_beside(vec2 point, const std::vector<vec2>& taken) {
    const auto room_at = [&](vec2 place) {
        float room = em(9);
        for (const vec2 other : taken)
            room = std::min(room, glm::distance(place, other));
        return room;
    };
    vec2 best = point;
    for (int turn = 0; turn < 12; ++turn) {
        const float angle = glm::radians(30.0F * float(turn));
        best = std::ranges::max(best, point + em(0.8F) * vec2(std::cos(angle), std::sin(angle)), {},
                                room_at);
    }
    return best;
}

void draw_vertices(const Cell& cell, const Projection& on_screen) {
    std::vector<vec2> taken(8);
    for (int corner = 0; corner < 8; ++corner)
        taken[corner] = on_screen(corner_offset(corner));
    for (const Float3& vertex : cell.vertices)
        taken.push_back(on_screen(to_glm(vertex)));
    for (std::size_t index = 0; index < cell.vertices.size(); ++index) {
        const vec2 point = taken[8 + index];
        ImGui::GetWindowDrawList()->AddCircleFilled(point, em(0.19F), palette::text);
        taken.push_back(free_place_beside(point, taken));
        draw_text(std::string(1, vertex_letter(index)), taken.back(), vec2(0.5F), palette::text);
    }
}

} // namespace

void draw_cell(const Cell& cell, const Grid& grid, const Orbit& orbit, const Rectangle& place) {
    // As a cube even where the samples are not, since a flat cell would hide its vertices.
    glm::dmat3 to_view(to_glm(grid.to_world));
    for (int axis = 0; axis < 3; ++axis)
        to_view[axis] = glm::normalize(to_view[axis]) * orbit.axes();
    const float side =
        (std::min(place.size.x, place.size.y) - em(1.4F)) / std::numbers::sqrt3_v<float>;
    const auto on_screen = [&](const glm::dvec3& in_cell) {
        const glm::dvec3 seen = to_view * (in_cell - 0.5);
        return place.at(0.5F, 0.5F) + side * vec2(seen.x, -seen.y);
    };
    draw_well(place);
    draw_edges(on_screen, palette::control_active);
    draw_triangles(cell, on_screen);
    draw_corners(cell, on_screen);
    draw_vertices(cell, on_screen);
}

void mark_cell(const Cell& cell, const Grid& grid, const Orbit& orbit, const Rectangle& pane) {
    const auto in_world = [&](const glm::dvec3& in_cell) {
        return world_position(grid, glm::dvec3(to_glm(cell.origin)) + in_cell);
    };
    for (int corner = 0; corner < 8; ++corner)
        if (!orbit.is_in_front(in_world(corner_offset(corner))))
            return;
    const auto on_screen = [&](const glm::dvec3& in_cell) {
        return pane.from_middle(orbit.project(in_world(in_cell)));
    };
    const vec2 middle = on_screen(glm::dvec3(0.5));
    float radius = em(0.7F);
    for (int corner = 0; corner < 8; ++corner)
        radius = std::max(radius, 1.2F * glm::distance(middle, on_screen(corner_offset(corner))));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(pane.corner, pane.end(), true);
    draw_edges(on_screen, IM_COL32_WHITE);
    list.AddCircle(middle, radius, palette::well, 0, em(0.3F));
    list.AddCircle(middle, radius, IM_COL32_WHITE, 0, em(0.12F));
    list.PopClipRect();
}

} // namespace isomarch::viewer
