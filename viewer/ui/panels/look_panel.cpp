#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {

void look_panel(Workspace& workspace) {
    if (!section("Appearance", false))
        return;
    Look& look = workspace.active_look();
    const bool is_terrain = workspace.mode() == Mode::sculpt;
    const bool has_swatch = look.coloring == Coloring::plain && workspace.active_parts() == nullptr;
    row("Colour", has_swatch ? ImGui::GetFrameHeight() : 0);
    // The last stands for whichever colours of its own the mesh has.
    const std::array<std::string_view, 5> names{"Plain", "Rock strata", "Normals", "Buffer order",
                                                is_terrain ? "Materials" : "Values"};
    constexpr int own = int(Coloring::vertex_colors);
    const bool has_own = is_terrain || (workspace.scene && workspace.scene->colors().is_on());
    if (int coloring = std::min(int(look.coloring), own); drop_down(
            "##coloring", coloring, std::span(names).first(names.size() - (has_own ? 0 : 1)))) {
        look.coloring = is_terrain && coloring == own ? Coloring::materials : Coloring(coloring);
        if (workspace.comparison)
            workspace.comparison->colors_by_order = false;
    }
    if (has_swatch) {
        ImGui::SameLine();
        color_well("##color", look.color);
    }

    if (ImGui::BeginTable("switches", ImGui::GetContentRegionAvail().x > em(17) ? 3 : 2,
                          ImGuiTableFlags_NoPadInnerX | ImGuiTableFlags_SizingStretchProp)) {
        const auto check = [](const char* label, bool& is_on) {
            ImGui::TableNextColumn();
            checkbox(label, is_on);
        };
        check("Wireframe", look.wireframe);
        check("Normals", look.normals);
        check("Facets", look.faceted);
        if (!is_terrain) {
            check("Shadows", look.shadows);
            check("Box", look.box);
            bool has_z_up = workspace.orbit.up_axis() == 2;
            check("Z up", has_z_up);
            if (has_z_up != (workspace.orbit.up_axis() == 2))
                workspace.orbit.set_up_axis(has_z_up ? 2 : 1);
        }
        ImGui::EndTable();
    }
}

} // namespace isomarch::viewer
