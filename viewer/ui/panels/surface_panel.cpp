#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace isomarch::viewer {
namespace {

/// Heights are logarithmic, since the background outnumbers all else by far.
void draw_bars(const Histogram& values, const Rectangle& plot, float level_share, Side inside) {
    const std::size_t bins = values.bins.size();
    if (bins == 0)
        return;
    const double tallest = std::log1p(std::max<double>(double(std::ranges::max(values.bins)), 1));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto columns = std::size_t(plot.size.x);
    for (std::size_t column = 0; column < columns; ++column) {
        // Whole-numbered samples leave some bins empty, which a neighbour hides.
        const std::size_t first = column * bins / columns;
        const std::size_t end = std::min(std::max((column + 1) * bins / columns, first + 2), bins);
        const auto count = *std::max_element(&values.bins[first], &values.bins[end - 1] + 1);
        const float share = (float(column) + 0.5F) / plot.size.x;
        const bool is_inside = (share >= level_share) == (inside == Side::above);
        const vec2 foot = plot.at(0, 1) + vec2(column, 0);
        list.AddRectFilled(
            foot - vec2(0, plot.size.y * std::log1p(count) / tallest), foot + vec2(1, 0),
            is_inside ? palette::faded(palette::amber, 0.6F) : palette::control_active);
    }
}

void level_slider(Scene& scene) {
    const Histogram& values = scene.document().histogram;
    const double span = values.highest - values.lowest;
    const Rectangle well = canvas("level slider", 0, em(4.6F));
    const Rectangle plot{well.corner + vec2(em(0.4F), em(0.5F)),
                         well.size - vec2(em(0.8F), em(0.5F))};
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid() && span > 0) {
        const double share =
            glm::clamp((ImGui::GetMousePos().x - plot.corner.x) / plot.size.x, 0.0F, 1.0F);
        scene.choice.level =
            rounded_to(std::lerp(values.lowest, values.highest, share), span / 1000);
    }

    draw_well(well);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto share =
        float(span > 0 ? std::clamp((scene.choice.level - values.lowest) / span, 0.0, 1.0) : 0);
    draw_bars(values, plot, share, scene.choice.inside);
    const vec2 foot = glm::round(plot.at(share, 1));
    const vec2 head(foot.x, well.corner.y + em(0.45F));
    list.AddRectFilled(head - vec2(1, 0), foot + vec2(1, 0), palette::text);
    list.AddCircleFilled(head, em(0.35F), palette::text);

    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - em(0.25F));
    text(fmt::format("{:.4g}", values.lowest), palette::muted, Face::small);
    ImGui::SameLine();
    right_text(fmt::format("{:.4g}", values.highest), palette::muted, Face::small);
}

void resolution_slider(Shell& shell, const Document& document) {
    int resolution = shell.held_resolution.value_or(document.options.resolution);
    row("Resolution");
    if (slider("##resolution", resolution, 16, 512, ImGuiSliderFlags_Logarithmic))
        shell.held_resolution = std::max(resolution, 2);
    tooltip("Samples along the longest side. Ctrl and a click types a number.");
    const bool is_live = document.is_glsl() && !ImGui::GetIO().WantTextInput;
    if (shell.held_resolution && (is_live || !ImGui::IsItemActive())) {
        shell.workspace.set_resolution(*shell.held_resolution);
        shell.held_resolution.reset();
    }
}

} // namespace

void surface_panel(Shell& shell, Scene& scene) {
    if (!section("Surface"))
        return;
    const Document& document = scene.document();
    level_slider(scene);
    row(document.is_model() ? "Offset" : "Level", button_width("Auto"));
    number_box("##level", scene.choice.level);
    if (document.is_scan())
        tooltip("The value at the surface. In a CT scan, try -500 for skin and 300 for bone.");
    ImGui::SameLine();
    if (ImGui::Button("Auto"))
        scene.choice.level = document.automatic_level;

    const float cap_width = checkbox_width("Cap");
    const bool has_room = ImGui::GetContentRegionAvail().x > em(16.5F);
    row("Inside", has_room ? cap_width : 0);
    segments("inside", scene.choice.inside, {"Above", "Below"});
    if (has_room)
        ImGui::SameLine();
    else
        row("Border");
    ImGui::BeginDisabled(document.is_model());
    checkbox("Cap", scene.choice.cap);
    ImGui::EndDisabled();
    tooltip("Closes the surface where it meets the border of the grid.");
    if (document.histogram.non_finite > 0 && document.options.mask.empty()) {
        row("Missing");
        segments("missing", scene.choice.missing, {"Outside", "Skip"});
        tooltip("Whether a sample that is NaN is outside, or its cells are left unmeshed.");
    }
    if (!document.is_scan()) {
        resolution_slider(shell, document);
        row("Edges");
        checkbox("Sharp", shell.workspace.export_settings.sharp);
        tooltip("Puts vertices on the shape's edges and corners, which the grid would bevel.");
    }
    if (document.is_glsl()) {
        row("Bounds");
        if (ImGui::Button("Fit to the shape"))
            shell.workspace.fit_bounds();
        tooltip("Finds a box around the surface at this level, and samples that.");
    }
}

} // namespace isomarch::viewer
