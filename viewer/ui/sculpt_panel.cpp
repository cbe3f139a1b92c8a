#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

void brush_section(Workspace& workspace, Sculpting& sculpting) {
    if (!section("Brush"))
        return;
    BrushChoice& brush = sculpting.brush;
    ImGui::SetNextItemWidth(-1);
    segments("mode", brush.mode, {"Add", "Dig", "Smooth"});
    row("Shape");
    segments("shape", brush.shape, {"Sphere", "Box"});
    row("Radius");
    if (double radius = brush.radius;
        slider("##radius", radius, BrushChoice::least_radius, BrushChoice::most_radius, "%.1f"))
        brush.resize(radius);
    ImGui::BeginDisabled(!sculpting.can_undo());
    if (ImGui::Button("Undo the last stroke", {-1, 0}))
        workspace.undo();
    ImGui::EndDisabled();
    paragraph("Drag to sculpt. The right button orbits, and with Shift either button travels.");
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
    paragraph("Chunks are drawn relative to the camera, so the ground is as exact far out as it is "
              "at the origin.");
}

} // namespace

void sculpt_panel(Workspace& workspace, Sculpting& sculpting) {
    text("Terrain", palette::text, Face::title);
    paragraph(fmt::format("Endless, in chunks of {}³ samples", Terrain::chunk_size));
    brush_section(workspace, sculpting);
    place_section(sculpting);
}

} // namespace isomarch::viewer
