#include "viewer/model/scene/examples.hpp"
#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

constexpr std::array menu_titles{"File", "Examples", "View", "Help"};

void menu(const Shell& shell, const char* title, const std::function<void()>& items) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::IsPopupOpen(title) ? palette::control : 0);
    const bool is_browsing =
        !ImGui::IsPopupOpen(title) && std::ranges::any_of(menu_titles, [](const char* other) {
            return ImGui::IsPopupOpen(other);
        });
    if (ImGui::Button(title) ||
        (is_browsing && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup)))
        ImGui::OpenPopup(title);
    ImGui::PopStyleColor();
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.8F), em(0.7F)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(em(0.8F), em(0.55F)));
    if (ImGui::BeginPopup(title, ImGuiWindowFlags_NoMove)) {
        items();
        if (!shell.gestures.chords.empty())
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(2);
    ImGui::SameLine(0, 0);
}

void command_items(Shell& shell, Menu which) {
    for (const Command& command : commands())
        if (command.menu == which &&
            ImGui::MenuItem(command.label, command.chord,
                            command.is_on != nullptr && command.is_on(shell),
                            command.is_enabled(shell)))
            command.run(shell);
}

void example_items(Workspace& workspace) {
    for (const Example& example : examples())
        if (ImGui::MenuItem(example.title, nullptr,
                            workspace.scene && workspace.scene->document().example == &example))
            workspace.open(example, {.options = workspace.usual_options()});
}

} // namespace

void toolbar(Shell& shell, const Rectangle& place) {
    Workspace& workspace = shell.workspace;
    const auto body = [&] {
        ImGui::SetCursorPosY((place.size.y - ImGui::GetFrameHeight()) / 2);
        if (place.size.x > em(44)) {
            ImGui::AlignTextToFramePadding();
            text("Isomarch", palette::text, Face::strong);
            ImGui::SameLine(0, em(1));
        }
        menu(shell, menu_titles[0], [&] { command_items(shell, Menu::file); });
        menu(shell, menu_titles[1], [&] { example_items(workspace); });
        menu(shell, menu_titles[2], [&] { command_items(shell, Menu::view); });
        menu(shell, menu_titles[3], [&] { command_items(shell, Menu::help); });

        const float width = em(place.size.x > em(36) ? 16 : 13.5F);
        ImGui::SetCursorPosX(
            std::max((place.size.x - width) / 2, ImGui::GetCursorPosX() + em(0.5F)));
        ImGui::SetNextItemWidth(width);
        if (Mode mode = workspace.mode(); segments("mode", mode, {"Explore", "Compare", "Sculpt"}))
            workspace.set_mode(mode);

        if (has_subject(shell) && place.size.x > em(36)) {
            align_right(button_width("Export…"));
            if (primary_button("Export…"))
                begin_export(shell);
        }
    };
    panel("toolbar", place, palette::bar, body,
          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

} // namespace isomarch::viewer
