#include "viewer/ui/shell.hpp"

#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"

#include <glm/common.hpp>

#include <utility>

namespace isomarch::viewer {
namespace {

/// These take a strip off one side of `room`, and return it.
Rectangle take_top(Rectangle& room, float height) {
    room = {room.corner + vec2(0, height), room.size - vec2(0, height)};
    return {room.corner - vec2(0, height), {room.size.x, height}};
}

Rectangle take_bottom(Rectangle& room, float height) {
    room.size.y -= height;
    return {room.at(0, 1), {room.size.x, height}};
}

Rectangle take_right(Rectangle& room, float width) {
    room.size.x -= width;
    return {room.at(1, 0), {width, room.size.y}};
}

void side_bar(Shell& shell) {
    Workspace& workspace = shell.workspace;
    if (Sculpting* const sculpting = workspace.active_sculpting()) {
        sculpt_panel(shell, *sculpting);
        look_panel(workspace);
    } else if (workspace.scene) {
        Scene& scene = *workspace.scene;
        input_panel(scene);
        if (workspace.comparison) {
            cell_panel(workspace, *workspace.comparison);
            order_panel(*workspace.comparison);
        }
        const bool explores = workspace.mode() == Mode::explore;
        const bool parts_lead = explores && (workspace.parts || scene.document().input.label);
        if (parts_lead)
            parts_panel(shell, scene, true);
        if (!workspace.active_parts())
            surface_panel(shell, scene);
        uniforms_panel(workspace, scene);
        slice_panel(shell, scene);
        if (explores)
            finishing_panel(workspace, scene);
        look_panel(workspace);
        color_panel(shell, scene);
        if (explores && !parts_lead)
            parts_panel(shell, scene, false);
    }
}

void compare_dock(Shell& shell, Comparison& comparison, Rectangle& room) {
    // In a low window the table scrolls, and the meshes keep their room.
    const float height = std::min(em(13), std::floor(room.size.y * 0.33F));
    panel("compare", take_bottom(room, height), palette::panel,
          [&] { compare_panel(shell, comparison); });
    const bool explains = room.size.x > em(43) && room.size.y > em(22);
    Rectangle left =
        take_bottom(room, em((room.size.x < em(50) ? 6.6F : 5.6F) + (explains ? 2.1F : 0)));
    const Rectangle right = take_right(left, std::floor(left.size.x / 2));
    const ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar;
    panel("left passes", left, palette::bar, [&] { passes_panel(comparison, 0, explains); }, flags);
    panel(
        "right passes", right, palette::bar, [&] { passes_panel(comparison, 1, explains); }, flags);
}

void dialogs(Shell& shell) {
    if (shell.file_dialog) {
        if (!shell.file_dialog->draw(shell.gestures))
            shell.file_dialog.reset();
    } else if (shell.workspace.risky_action) {
        unsaved_dialog(shell);
    } else if (shell.workspace.question) {
        reading_dialog(shell, *shell.workspace.question);
    } else if (shell.dialog == Dialog::exporting) {
        export_dialog(shell);
    } else if (shell.dialog == Dialog::help) {
        help_dialog(shell);
    }
}

} // namespace

void draw_shell(Shell& shell, Gestures gestures, bool is_user_busy) {
    Workspace& workspace = shell.workspace;
    shell.gestures = std::move(gestures);
    if (!shell.gestures.dropped.empty())
        workspace.open(shell.gestures.dropped);
    if (shell.gestures.has("Esc") && close_open_popup())
        std::erase(shell.gestures.chords, "Esc");
    const bool has_dialog = shell.file_dialog || workspace.risky_action || workspace.question ||
                            shell.dialog != Dialog::none;
    if (has_dialog || ImGui::GetIO().WantTextInput)
        shell.gestures.arrows = {};
    if (has_dialog)
        dialogs(shell);
    else if (!ImGui::GetIO().WantTextInput)
        run_shortcuts(shell);

    Rectangle room{{}, ImGui::GetIO().DisplaySize};
    if (shell.has_panels) {
        toolbar(shell, take_top(room, em(2.6F)));
        const Rectangle status = take_bottom(room, em(1.7F));
        if (workspace.scene || workspace.active_sculpting()) {
            const float width = glm::clamp(std::floor(room.size.x * 0.3F), em(15), em(20));
            panel("side bar", take_right(room, width), palette::panel, [&] { side_bar(shell); });
        }
        if (workspace.comparison)
            compare_dock(shell, *workspace.comparison, room);
        status_bar(shell, status);
    }
    // Last, so that it shows what the panels have changed in this very frame.
    viewport(shell, room, is_user_busy);
    banners(shell, room);
}

std::string title_of(const Sculpting& sculpting) {
    const char* const kind = sculpting.ground().block ? "Sculpture" : "Landscape";
    return (sculpting.file.empty() ? kind : jobs::file_name(sculpting.file)) +
           (sculpting.status().has_unsaved_edits ? "*" : "");
}

std::string window_title(const Workspace& workspace) {
    if (workspace.mode() == Mode::sculpt && workspace.sculpting)
        return title_of(*workspace.sculpting) + " - Isomarch";
    return workspace.scene ? workspace.scene->document().title() + " - Isomarch" : "Isomarch";
}

} // namespace isomarch::viewer
