#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"

#include <fmt/ranges.h>

namespace isomarch::viewer {
namespace {

void material_row(int& chosen, std::span<const Float3> colors) {
    row("Material");
    const float gap = em(0.2F);
    const float width = (ImGui::GetContentRegionAvail().x + gap) / float(colors.size()) - gap;
    for (int material = 0; const auto& [red, green, blue] : colors) {
        if (material > 0)
            ImGui::SameLine(0, gap);
        ImGui::PushID(material);
        if (ImGui::ColorButton("##material", {red, green, blue, 1},
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               {width, ImGui::GetFrameHeight()}))
            chosen = material;
        if (chosen == material++)
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                palette::accent_hovered, em(0.2F), 0, em(0.2F));
        ImGui::PopID();
    }
}

/// Two side by side. Returns which was pressed, from 1, or else 0.
int button_pair(const char* first, bool can_first, const char* second, bool can_second) {
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    const auto button = [&](const char* label, bool can) {
        ImGui::BeginDisabled(!can);
        const bool is_pressed = ImGui::Button(label, {width, 0});
        ImGui::EndDisabled();
        return int(is_pressed);
    };
    const int pressed = button(first, can_first);
    ImGui::SameLine();
    return pressed + 2 * button(second, can_second);
}

void brush_section(Sculpting& sculpting) {
    if (!section("Brush"))
        return;
    BrushChoice& brush = sculpting.brush;
    ImGui::SetNextItemWidth(-1);
    segments("mode", brush.mode, {"Add", "Dig", "Smooth", "Flatten", "Paint"});
    row("Shape");
    segments("shape", brush.shape, {"Sphere", "Box"});
    row("Radius");
    if (double radius = brush.radius;
        slider("##radius", radius, BrushChoice::least_radius, BrushChoice::most_radius, "%.1f"))
        brush.resize(radius);
    if (brush.mode != EditMode::paint) {
        row("Strength");
        slider("##strength", brush.strength, 0.05, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    }
    if (brush.mode == EditMode::add || brush.mode == EditMode::paint)
        material_row(brush.material, sculpting.palette());

    const int pressed =
        button_pair("Undo", sculpting.status().can_undo, "Redo", sculpting.status().can_redo);
    if (pressed == 1)
        sculpting.world().undo();
    else if (pressed == 2)
        sculpting.world().redo();
    paragraph(sculpting.ground().block
                  ? "Drag to sculpt. The right button orbits, and with Shift either button pans."
                  : "Drag to sculpt. The right button orbits, and the arrow keys fly, faster with "
                    "Shift.");
}

void place_section(Sculpting& sculpting) {
    if (!section("Place"))
        return;
    const glm::dvec3 target = sculpting.orbit.target();
    row("Position");
    text(fmt::format("x {:.0f}, z {:.0f}", target.x, target.z));
    row("Go to");
    int place = int(target.x > 5e5);
    if (segments("place", place, {"Origin", "1,000,000"}))
        sculpting.go_to({place * 1e6, 0, 0});
}

} // namespace

void sculpt_panel(Shell& shell, Sculpting& sculpting) {
    Workspace& workspace = shell.workspace;
    const std::optional<Block>& block = sculpting.ground().block;
    text(shortened(title_of(sculpting), ImGui::GetContentRegionAvail().x, Face::title),
         palette::text, Face::title);
    paragraph(block
                  ? fmt::format("{} samples, {:.3g} {} apart",
                                fmt::join(block->samples.size, " × "), block->spacing, block->units)
                  : "Endless, in less detail with the distance");
    const int pressed = button_pair("Save", true, "Use the open file", workspace.scene.has_value());
    if (workspace.scene)
        tooltip("Starts anew from " + workspace.scene->document().title());
    if (pressed == 1)
        save_world(shell);
    else if (pressed == 2)
        workspace.sculpt_scene();
    brush_section(sculpting);
    if (!block)
        place_section(sculpting);
}

} // namespace isomarch::viewer
