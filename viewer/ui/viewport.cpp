#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets/picture.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace isomarch::viewer {
namespace {

constexpr double zoom_per_notch = 0.87;

glm::dvec2 in_heights(vec2 pixels, const Rectangle& pane) {
    return vec2(pixels.x, -pixels.y) / pane.size.y;
}

void fly(Sculpting& sculpting, glm::dvec2 arrows) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!sculpting.ground().block && arrows != glm::dvec2(0))
        sculpting.orbit.slide(-arrows *
                              double(std::min(io.DeltaTime, 0.25F) * (io.KeyShift ? 4.0F : 1.0F)));
}

/// Applies the mouse to the item before it, which covers `pane`.
void steer(Workspace& workspace, const Rectangle& pane) {
    const ImGuiIO& io = ImGui::GetIO();
    Orbit& orbit = workspace.active_orbit();
    Sculpting* const sculpting = workspace.active_sculpting();
    const auto is_held = [&](ImGuiMouseButton button) {
        return ImGui::IsItemActive() && ImGui::IsMouseDown(button);
    };
    const bool is_landscape = sculpting != nullptr && !sculpting->ground().block;
    const bool left = is_held(ImGuiMouseButton_Left) && !io.KeyShift;
    const bool turns = sculpting ? is_held(ImGuiMouseButton_Right) && !io.KeyShift : left;
    const bool pans = ImGui::IsItemActive() && !turns && !left;
    const glm::dvec2 cursor = in_heights(vec2(io.MousePos) - pane.at(0.5F, 0.5F), pane);

    if (const glm::dvec2 drag = in_heights(io.MouseDelta, pane); drag != glm::dvec2(0)) {
        if (turns)
            orbit.turn(drag);
        else if (pans && is_landscape)
            orbit.slide(drag);
        else if (pans)
            orbit.pan(drag);
    }
    const bool is_over = ImGui::IsItemHovered();
    if (is_over && io.MouseWheel != 0)
        orbit.zoom(std::pow(zoom_per_notch, io.MouseWheel), is_landscape ? glm::dvec2(0) : cursor);
    if (sculpting)
        sculpting->point(is_over && !turns && !pans ? std::optional(cursor) : std::nullopt, left);
    else if (is_over && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        workspace.fit();
    else if (is_over && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
             ImGui::IsItemDeactivated() && io.MouseClickedLastCount[ImGuiMouseButton_Left] == 1 &&
             vec2(ImGui::GetMouseDragDelta()) == vec2(0))
        workspace.open_cell_at(cursor);
}

void draw_sky(const Rectangle& pane, bool is_hazy) {
    const auto [red, green, blue] = Sculpting::haze;
    const ImU32 haze = ImGui::ColorConvertFloat4ToU32({red, green, blue, 1});
    const ImU32 top = is_hazy ? haze : palette::sky_top;
    const ImU32 bottom = is_hazy ? haze : palette::sky_bottom;
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(pane.corner, pane.end(), top, top, bottom,
                                                        bottom);
}

void draw_pane(Shell& shell, int index, const Rectangle& pane, bool is_user_busy) {
    Workspace& workspace = shell.workspace;
    const Sculpting* const sculpting = workspace.active_sculpting();
    draw_sky(pane, sculpting != nullptr && !sculpting->ground().block);
    if (shell.frame == Frame::rehearsal)
        return;
    if (!has_subject(shell)) {
        if (!workspace.tasks.is_busy())
            draw_text("Drop a volume, a GLSL field or a model here, or press Ctrl+O",
                      pane.at(0.5F, 0.5F), vec2(0.5F), palette::muted, Face::body);
        return;
    }
    // A software renderer gets its anti-aliasing once the picture stands still.
    const bool is_draft = workspace.context.is_software() && shell.frame == Frame::live &&
                          (workspace.is_moving() || (is_user_busy && ImGui::IsAnyItemActive()));
    workspace.notices.attempt([&] {
        Shot shot = workspace.shot(index, pixels_of(pane));
        shot.samples = is_draft ? 0 : shot.samples;
        draw_picture(workspace.context, shell.canvases[index].paint(shot), pane);
    });
    if (!shell.has_panels)
        return;
    overlays(workspace, pane);
    const auto pick = [&]() -> std::optional<Double3> {
        if (!ImGui::IsWindowHovered() || !ImGui::IsMouseHoveringRect(pane.corner, pane.end()))
            return std::nullopt;
        return shell.canvases[index].point_at((vec2(ImGui::GetMousePos()) - pane.corner) /
                                              pane.size * vec2(pixels_of(pane)));
    };
    workspace.notices.attempt([&] { legend(workspace, pick, pane); });
}

} // namespace

void viewport(Shell& shell, const Rectangle& place, bool is_user_busy) {
    Workspace& workspace = shell.workspace;
    const int count = workspace.comparison ? 2 : 1;
    const vec2 size = glm::max(glm::floor(place.size / vec2(count, 1)), 1.0F);
    const auto pane = [&](int index) {
        return Rectangle{place.corner + vec2(float(index) * (place.size.x - size.x), 0), size};
    };
    const auto body = [&] {
        workspace.active_orbit().set_aspect(size.x / size.y);
        for (int index = 0; index < count; ++index) {
            ImGui::SetCursorScreenPos(pane(index).corner);
            ImGui::InvisibleButton(index == 0 ? "left" : "right", size,
                                   ImGuiButtonFlags_MouseButtonLeft |
                                       ImGuiButtonFlags_MouseButtonRight |
                                       ImGuiButtonFlags_MouseButtonMiddle);
            steer(workspace, pane(index));
        }
        if (Sculpting* const sculpting = workspace.active_sculpting())
            fly(*sculpting, shell.gestures.arrows);
        // After a rest, the time since the last frame is no time to play.
        workspace.update(std::min(ImGui::GetIO().DeltaTime, 0.25F),
                         is_user_busy || ImGui::IsAnyMouseDown());
        for (int index = 0; index < count; ++index)
            draw_pane(shell, index, pane(index), is_user_busy);
        if (count > 1)
            ImGui::GetWindowDrawList()->AddLine(pane(1).corner, pane(1).at(0, 1), palette::bar, 2);
    };
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    panel("viewport", place, palette::bar, body,
          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
}

} // namespace isomarch::viewer
