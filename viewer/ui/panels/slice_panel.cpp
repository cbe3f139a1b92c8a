#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets/picture.hpp"

#include <glm/common.hpp>

namespace isomarch::viewer {
namespace {

void draw_direction(int axis, const char* arrow, const Rectangle& well, vec2 corner) {
    const vec2 size(em(2), em(1.25F));
    const Rectangle tag{well.corner + corner * (well.size - size), size};
    draw_well(tag);
    draw_text(fmt::format("{} {}", "XYZ"[axis], arrow), tag.at(0.5F, 0.5F), vec2(0.5F),
              palette::axes[axis]);
}

void slice_picture(Shell& shell, const Scene& scene) {
    Workspace& workspace = shell.workspace;
    const Section& plane = workspace.look.section;
    const Bounds bounds = scene.field().grid().bounds();
    const int up_axis = workspace.orbit.up_axis();
    const glm::ivec2 axes = slice_axes(plane.axis, up_axis);
    const glm::dvec2 extent(bounds.upper[axes.x] - bounds.lower[axes.x],
                            bounds.upper[axes.y] - bounds.lower[axes.y]);

    const Rectangle well = canvas("picture", 0, em(scene.parameters().empty() ? 14 : 8.5F));
    if (!ImGui::IsItemVisible())
        return;
    const glm::dvec2 fit = glm::dvec2(well.size - 2.0F) / extent;
    const vec2 size = glm::max(glm::round(vec2(extent * std::min(fit.x, fit.y))), 1.0F);
    const Rectangle picture{glm::round(well.at(0.5F, 0.5F) - size / 2.0F), size};
    draw_well(well);
    workspace.notices.attempt([&] {
        draw_picture(workspace.context,
                     shell.slice.paint(scene, plane, up_axis, pixels_of(picture)), picture);
    });

    draw_direction(axes.x, "→", well, {1, 1});
    draw_direction(axes.y, slice_runs_down(plane.axis, up_axis) ? "↓" : "↑", well, {0, 0});
}

} // namespace

void slice_panel(Shell& shell, const Scene& scene) {
    if (!section("Slice"))
        return;
    slice_picture(shell, scene);
    Section& plane = shell.workspace.look.section;
    ImGui::SetNextItemWidth(em(5.1F));
    segments("axis", plane.axis, {"X", "Y", "Z"});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const Bounds bounds = scene.field().grid().bounds();
    const double lower = bounds.lower[plane.axis];
    const double upper = bounds.upper[plane.axis];
    if (double position = rounded_to(plane.position(bounds), (upper - lower) / 1e4);
        slider("##position", position, lower, upper, "%.4g", ImGuiSliderFlags_NoRoundToFormat))
        plane.share = std::clamp((position - lower) / (upper - lower), 0.0, 1.0);

    checkbox("Cut the mesh here", plane.cuts);
    if (plane.cuts) {
        align_right(button_width("Flip"));
        if (ImGui::Button("Flip"))
            plane.flipped = !plane.flipped;
    }
}

} // namespace isomarch::viewer
