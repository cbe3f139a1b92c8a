#include "viewer/ui/widgets/controls.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::viewer {
namespace {

/// Only code within a pop-up can close it, so these pass the word.
int last_frame_with_popup = -1;
int frame_to_close_popup = -1;

void close_popup_if_asked() {
    last_frame_with_popup = ImGui::GetFrameCount();
    if (frame_to_close_popup == last_frame_with_popup)
        ImGui::CloseCurrentPopup();
}

/// Paints a slider's track, filled up to `share`, and then has `slide` make the slider over it.
bool over_track(double share, const std::function<bool()>& slide) {
    const Rectangle track{ImGui::GetCursorScreenPos(),
                          {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(track.corner, track.end(), palette::control, rounding);
    list.PushClipRect(track.corner, track.at(share > 0 ? float(std::min(share, 1.0)) : 0, 1), true);
    list.AddRectFilled(track.corner, track.end(), palette::faded(palette::accent, 0.55F), rounding);
    list.PopClipRect();

    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, palette::faded(palette::text, 0.08F));
    const bool has_changed = slide();
    ImGui::PopStyleColor(3);
    return has_changed;
}

double share_of(double value, double least, double most, ImGuiSliderFlags flags) {
    return (flags & ImGuiSliderFlags_Logarithmic) != 0
               ? std::log(value / least) / std::log(most / least)
               : (value - least) / (most - least);
}

bool take_if_finite(double& value, double wanted) {
    if (std::isfinite(wanted))
        value = wanted;
    return std::isfinite(wanted);
}

} // namespace

float button_width(const char* label) {
    return width_of(label) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool primary_button(const char* label) {
    ImGui::PushStyleColor(ImGuiCol_Button, palette::accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, palette::accent_hovered);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, palette::accent);
    const bool is_pressed = ImGui::Button(label);
    ImGui::PopStyleColor(3);
    return is_pressed;
}

float checkbox_width(const char* label) {
    const float words = ImGui::CalcTextSize(label, nullptr, true).x;
    return em(1) + (words > 0 ? em(0.45F) + words : 0);
}

bool checkbox(const char* label, bool& is_on) {
    const Rectangle place = canvas(label, checkbox_width(label), ImGui::GetFrameHeight());
    const bool is_clicked = ImGui::IsItemClicked();
    if (is_clicked)
        is_on = !is_on;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rectangle box{glm::round(place.at(0, 0.5F) - vec2(0, em(0.5F))), vec2(em(1))};
    const std::array fills{palette::control_hovered, palette::control_active, palette::accent,
                           palette::accent_hovered};
    list.AddRectFilled(box.corner, box.end(),
                       ImGui::GetColorU32(fills[2 * int(is_on) + int(ImGui::IsItemHovered())]),
                       em(0.2F));
    if (is_on) {
        for (const vec2 point : {box.at(0.24F, 0.52F), box.at(0.43F, 0.7F), box.at(0.77F, 0.3F)})
            list.PathLineTo(point);
        list.PathStroke(ImGui::GetColorU32(palette::text), 0, box.size.x / 9);
    }
    const std::string_view words = label;
    draw_text(words.substr(0, words.find("##")), place.at(1, 0.5F), {1, 0.5F},
              ImGui::GetColorU32(palette::text), Face::body);
    return is_clicked;
}

bool drop_down(const char* id, int& chosen, std::span<const std::string_view> options,
               ImU32 color) {
    const Rectangle place{ImGui::GetCursorScreenPos(),
                          {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
    const int before = chosen;
    if (ImGui::BeginCombo(id, "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
        for (int index = 0; index < std::ssize(options); ++index)
            if (ImGui::Selectable(std::string(options[index]).c_str(), index == chosen))
                chosen = index;
        close_popup_if_asked();
        ImGui::EndCombo();
    }
    draw_text(options[chosen], place.corner + vec2(ImGui::GetStyle().FramePadding), {}, color,
              Face::body);
    draw_chevron(place.at(1, 0.5F) - vec2(em(0.75F), 0), true, palette::muted);
    return chosen != before;
}

bool color_well(const char* id, std::array<float, 3>& color) {
    if (ImGui::ColorButton(id, {color[0], color[1], color[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop))
        ImGui::OpenPopup(id);
    if (!ImGui::BeginPopup(id))
        return false;
    ImGui::SetNextItemWidth(em(14));
    const bool has_changed =
        ImGui::ColorPicker3("##picker", color.data(),
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayRGB |
                                ImGuiColorEditFlags_DisplayHex);
    close_popup_if_asked();
    ImGui::EndPopup();
    return has_changed;
}

bool close_open_popup() {
    frame_to_close_popup = ImGui::GetFrameCount();
    return last_frame_with_popup == frame_to_close_popup - 1;
}

bool segments(const char* id, int& chosen, std::initializer_list<const char*> options) {
    const Rectangle whole = canvas(id, ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
    const auto count = float(options.size());
    const int pointed = ImGui::IsItemHovered()
                            ? int((ImGui::GetMousePos().x - whole.corner.x) / whole.size.x * count)
                            : -1;
    const bool has_changed = ImGui::IsItemClicked() && pointed != chosen;
    if (has_changed)
        chosen = pointed;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(whole.corner, whole.end(), palette::control, rounding);
    for (int index = 0; const char* const option : options) {
        const Rectangle part{whole.at(float(index) / count, 0), whole.size / vec2(count, 1)};
        if (index == chosen)
            list.AddRectFilled(glm::round(part.corner) + 2.0F, glm::round(part.end()) - 2.0F,
                               IM_COL32(84, 93, 112, 255), rounding - 1);
        draw_text(option, part.at(0.5F, 0.5F), vec2(0.5F),
                  index == chosen || index == pointed ? palette::text : palette::muted, Face::body);
        ++index;
    }
    return has_changed;
}

bool slider(const char* id, double& value, double least, double most, const char* format,
            ImGuiSliderFlags flags) {
    return over_track(share_of(value, least, most, flags), [&] {
        double wanted = value;
        return ImGui::SliderScalar(id, ImGuiDataType_Double, &wanted, &least, &most, format,
                                   flags) &&
               take_if_finite(value, wanted);
    });
}

bool slider(const char* id, int& value, int least, int most, ImGuiSliderFlags flags) {
    return over_track(share_of(value, least, most, flags),
                      [&] { return ImGui::SliderInt(id, &value, least, most, "%d", flags); });
}

bool number_box(const char* id, double& value) {
    double wanted = value;
    return ImGui::InputDouble(id, &wanted, 0, 0, "%.10g") && take_if_finite(value, wanted);
}

} // namespace isomarch::viewer
