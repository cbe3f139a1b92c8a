#include "viewer/ui/widgets/theme.hpp"

#include "viewer/ui/widgets/fonts.hpp"

#include <cmath>
#include <initializer_list>

namespace isomarch::viewer {
namespace {

void add_font(std::string_view file, float pixels) {
    // Latin, Greek and Cyrillic, for file names; then punctuation, arrows and signs.
    static constexpr std::array<ImWchar, 13> ranges{0x20,   0x21b,  0x370,  0x4ff,  0x1ea0,
                                                    0x1ef9, 0x2010, 0x2026, 0x2190, 0x2193,
                                                    0x2212, 0x2212, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    // ImGui only reads a font that it does not own.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), int(file.size()),
                                               std::round(pixels), &config, ranges.data());
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    using namespace palette;
    paint(palette::text, {ImGuiCol_Text});
    paint(muted, {ImGuiCol_TextDisabled});
    paint(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(rule, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight,
                 ImGuiCol_TableBorderStrong});
    paint(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    paint(control_hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                            ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab});
    paint(control_active, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                           ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(accent, {ImGuiCol_PlotHistogram});
    paint(accent_hovered, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight});
    paint(faded(accent, 0.55F), {ImGuiCol_TextSelectedBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg, ImGuiCol_MenuBarBg, ImGuiCol_SliderGrab,
              ImGuiCol_SliderGrabActive});
    paint(IM_COL32(8, 9, 12, 150), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

ImFont* font(Face face) {
    return ImGui::GetIO().Fonts->Fonts[int(face)];
}

void apply_theme(float scale, float density) {
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font(fonts::regular, 16 * scale);
    add_font(fonts::semibold, 16 * scale);
    add_font(fonts::regular, 14 * scale);
    add_font(fonts::semibold, 20 * scale);
    io.FontGlobalScale = 1 / density;

    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.WindowMinSize = {1, 1};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.ChildRounding = 4;
    style.GrabMinSize = 1;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale / density);
    set_colors(style);
}

} // namespace isomarch::viewer
