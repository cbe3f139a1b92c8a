#include "viewer/ui/dialogs/dialog.hpp"

#include "viewer/ui/widgets/controls.hpp"

namespace isomarch::viewer {

Answer dialog(const char* title, float width, const Gestures& gestures,
              const std::function<Answer()>& body) {
    if (!ImGui::IsPopupOpen(title))
        ImGui::OpenPopup(title);
    const vec2 screen = ImGui::GetIO().DisplaySize;
    const vec2 room = screen - em(1);
    width = std::min(width, room.x);
    ImGui::SetNextWindowPos(screen / 2.0F, ImGuiCond_Always, vec2(0.5F));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(1.2F), em(1)));
    const bool is_shown = ImGui::BeginPopupModal(
        title, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!is_shown)
        return Answer::none;

    text(title, palette::text, Face::title);
    ImGui::Spacing();
    const Answer given = body();
    const Answer answer = gestures.has("Esc") ? Answer::cancel : given;
    if (answer != Answer::none)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return answer;
}

Answer dialog_buttons(const char* accept, const Gestures& gestures, bool can_accept) {
    align_right(button_width("Cancel") + ImGui::GetStyle().ItemSpacing.x + button_width(accept));
    const bool cancels = ImGui::Button("Cancel");
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_accept);
    const bool accepts = (primary_button(accept) || gestures.has("Enter")) && can_accept;
    ImGui::EndDisabled();
    if (cancels)
        return Answer::cancel;
    return accepts ? Answer::accept : Answer::none;
}

} // namespace isomarch::viewer
