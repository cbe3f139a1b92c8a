#include "viewer/ui/widgets/widgets.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cfloat>

namespace isomarch::viewer {
namespace {

vec2 size_of_text(std::string_view words, Face face) {
    ImGui::PushFont(font(face));
    const vec2 size =
        ImGui::CalcTextSize(std::to_address(words.begin()), std::to_address(words.end()));
    ImGui::PopFont();
    return size;
}

} // namespace

void text(std::string_view words, ImU32 color, Face face) {
    ImGui::PushFont(font(face));
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::to_address(words.begin()), std::to_address(words.end()));
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view words, ImU32 color, Face face) {
    ImGui::PushTextWrapPos();
    text(words, color, face);
    ImGui::PopTextWrapPos();
}

void right_text(std::string_view words, ImU32 color, Face face) {
    const float room = ImGui::GetContentRegionAvail().x - width_of(words, face);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(room, 0.0F));
    text(words, color, face);
}

void draw_text(std::string_view words, vec2 place, vec2 anchor, ImU32 color, Face face) {
    const vec2 size = size_of_text(words, face);
    ImGui::PushFont(font(face));
    ImGui::GetWindowDrawList()->AddText(glm::round(place - anchor * size), color,
                                        std::to_address(words.begin()),
                                        std::to_address(words.end()));
    ImGui::PopFont();
}

float width_of(std::string_view words, Face face) {
    return size_of_text(words, face).x;
}

std::string shortened(std::string words, float width, Face face) {
    const auto starts_character = [&](std::size_t at) { return (words[at] & 0xc0) != 0x80; };
    std::string result = words;
    for (std::size_t kept = words.size() / 2; kept > 0 && width_of(result, face) > width; --kept) {
        std::size_t head = kept - 1;
        std::size_t tail = words.size() - kept;
        while (head > 0 && !starts_character(head))
            --head;
        while (!starts_character(tail))
            ++tail;
        result = words.substr(0, head) + "…" + words.substr(tail);
    }
    return result;
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(0.6F), em(0.4F)));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(19));
    text(words, palette::text, Face::small);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void draw_chevron(vec2 middle, bool points_down, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float arm = em(0.25F);
    const vec2 ahead = points_down ? vec2(0, arm / 2) : vec2(arm / 2, 0);
    const vec2 aside = 2.0F * vec2(ahead.y, ahead.x);
    for (const vec2 point : {middle - ahead - aside, middle + ahead, middle - ahead + aside})
        list.PathLineTo(point);
    list.PathStroke(color, 0, arm / 3);
}

void draw_well(const Rectangle& place) {
    ImGui::GetWindowDrawList()->AddRectFilled(place.corner, place.end(), palette::well,
                                              ImGui::GetStyle().FrameRounding);
}

void panel(const char* id, const Rectangle& place, ImU32 color, const std::function<void()>& body,
           ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place.corner);
    ImGui::SetNextWindowSize(place.size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool is_shown = ImGui::Begin(
        id, nullptr,
        flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    if (is_shown)
        body();
    ImGui::End();
}

bool section(const char* title, bool is_needed) {
    ImGuiStorage& choices = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(title);
    const Rectangle line = canvas(title, 0, em(2.1F));
    if (ImGui::IsItemClicked())
        choices.SetBool(id, !choices.GetBool(id, is_needed));
    else if (is_needed && choices.GetInt(id, -1) < 0)
        choices.SetBool(id, true);
    const bool is_open = choices.GetBool(id);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 margin(ImGui::GetStyle().WindowPadding.x, 0);
    list.AddLine(line.at(0, 0.15F) - margin, line.at(1, 0.15F) + margin, palette::rule);
    draw_text(title, line.at(0, 0.68F), {0, 0.5F}, palette::text, Face::strong);
    draw_chevron(line.at(1, 0.68F) - vec2(em(0.75F), 0), is_open,
                 ImGui::IsItemHovered() ? palette::text : palette::muted);
    return is_open;
}

void row(std::string_view label, float kept) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(shortened(std::string(label), em(5.2F)), palette::muted);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + em(5.6F));
    ImGui::SetNextItemWidth(kept > 0 ? -(kept + ImGui::GetStyle().ItemSpacing.x) : -FLT_MIN);
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

Rectangle canvas(const char* id, float width, float height) {
    const vec2 size(width > 0 ? width : ImGui::GetContentRegionAvail().x, height);
    const Rectangle place{ImGui::GetCursorScreenPos(), glm::max(size, 1.0F)};
    ImGui::InvisibleButton(id, place.size);
    return place;
}

} // namespace isomarch::viewer
