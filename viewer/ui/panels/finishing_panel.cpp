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

void print_panel(Workspace& workspace, const Scene& scene) {
    jobs::ExportJob& job = workspace.export_settings;
    if (!section("Printing", job.min_wall > 0))
        return;
    if (workspace.active_parts() != nullptr)
        paragraph("These go into an export, but do not show on parts.");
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
