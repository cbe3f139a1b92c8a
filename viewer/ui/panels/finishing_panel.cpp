#include "engine/core/math.hpp"
#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

/// A length that is zero when it is off.
void length_row(const char* label, double& length, double usual, std::string_view help) {
    ImGui::PushID(label);
    row(label);
    if (bool is_on = length > 0; checkbox("##on", is_on))
        length = is_on ? usual : 0;
    tooltip(help);
    if (length > 0) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        if (double typed = length; number_box("##length", typed) && typed > 0)
            length = typed;
    }
    ImGui::PopID();
}

/// It starts under the middle of the shape.
void drain_rows(std::vector<Drain>& drains, const Bounds& bounds, int up_axis, double usual) {
    Drain drain{middle_of(bounds)};
    drain.place[up_axis] = bounds.lower[up_axis];
    if (!drains.empty())
        drain = drains.front();
    length_row("Drain", drain.diameter, usual,
               "A hole of this diameter, where the surface is nearest to a point.");
    for (int axis = 0; axis < 3 && drain.diameter > 0; ++axis) {
        row(std::array{"At x", "At y", "At z"}[axis]);
        number_box(std::array{"##x", "##y", "##z"}[axis], drain.place[axis]);
    }
    drains.assign(drain.diameter > 0 ? 1 : 0, drain);
}

} // namespace

void sample_rows(jobs::InputOptions& steps, const Scene& scene) {
    const jobs::Input& input = scene.document().input;
    const Int3 size = input.volume ? input.full_size : scene.field().grid().size;
    row("Blur");
    slider("##blur", steps.blur, 0, 4, "%.1f samples", ImGuiSliderFlags_AlwaysClamp);
    tooltip("A Gaussian on the samples, before meshing. It shrinks small features.");
    row("Crop");
    if (bool crops = steps.crop.has_value(); checkbox("To a box of samples", crops))
        steps.crop = crops ? std::optional(Region{{}, size}) : std::nullopt;
    if (!steps.crop)
        return;
    for (int axis = 0; axis < 3; ++axis) {
        int& first = steps.crop->origin[axis];
        int end = first + steps.crop->size[axis];
        ImGui::PushID(axis);
        row(std::array{"Columns", "Rows", "Slices"}[axis]);
        ImGui::DragIntRange2("##range", &first, &end, 0.5F, 0, size[axis], "from %d", "to %d");
        ImGui::PopID();
        first = std::clamp(first, 0, size[axis] - 1);
        steps.crop->size[axis] = std::clamp(end, first + 1, size[axis]) - first;
    }
}

void finishing_rows(FinishOptions& finish) {
    row("Pieces");
    checkbox("Largest only", finish.largest);
    if (ImGui::GetContentRegionAvail().x > em(22))
        ImGui::SameLine(0, em(1));
    else
        row("");
    checkbox("Fill cavities", finish.fill_cavities);
    row("Least size");
    number_box("##least size", finish.min_size);
    tooltip("Drops the pieces that are shorter than this along every axis, in the input's units.");
    row("Smooth");
    slider("##smooth", finish.smooth, 0, 50);
    tooltip("Steps that take off terraces and noise without shrinking the shape.");
    row("Simplify");
    if (double percent = finish.simplify * 100;
        slider("##simplify", percent, 1, 100, "keep %.0f%% of the triangles",
               ImGuiSliderFlags_AlwaysClamp))
        finish.simplify = percent / 100;
    row("Tolerance");
    number_box("##tolerance", finish.tolerance);
    tooltip(
        "Above 0, simplifies as far as the surface moves no more than this, in the input's units.");
}

void finishing_panel(Workspace& workspace, const Scene& scene) {
    jobs::ExportJob& job = workspace.export_settings;
    workspace.previews_all_steps = section("Finishing", job.min_wall > 0);
    if (!workspace.previews_all_steps)
        return;
    paragraph("The view shows what an export would write.");
    sample_rows(job.input_options, scene);
    finishing_rows(job.finish);
    const Grid& grid = scene.field().grid();
    const double few_steps = round_number_below(5 * std::ranges::max(grid.to_world.spacing()));
    length_row("Thin walls", job.min_wall, few_steps,
               "Colours the walls that are thinner than this violet.");
    length_row("Hollow", job.finish.hollow, few_steps, "Leaves a wall of this thickness.");
    if (job.finish.hollow > 0)
        drain_rows(job.finish.drains, grid.bounds(), workspace.orbit.up_axis(), 2 * few_steps);
    else
        job.finish.drains.clear();
}

} // namespace isomarch::viewer
