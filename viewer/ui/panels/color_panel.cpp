#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

void color_map_rows(Scene& scene, const jobs::ColorVolume& volume) {
    const jobs::ColorChoice choice = scene.colors();
    if (volume.channels.size() == 1) {
        row("Map");
        if (Colormap colormap = choice.colormap.value_or(Colormap::viridis);
            drop_down("##colormap", colormap, all_colormaps))
            scene.set_color_map(colormap, choice.range);
    }
    std::array range = volume.range_for(choice);
    row("From");
    bool has_changed = number_box("##low", range[0]);
    row("To", button_width("Auto"));
    has_changed |= number_box("##high", range[1]);
    if (has_changed && range[0] < range[1])
        scene.set_color_map(choice.colormap, range);
    ImGui::SameLine();
    if (ImGui::Button("Auto##range"))
        scene.set_color_map(choice.colormap, {});
}

} // namespace

void color_panel(Shell& shell, Scene& scene) {
    if (!section("Colour by", scene.colors().is_on()))
        return;
    Workspace& workspace = shell.workspace;
    if (ImGui::Button("A volume…"))
        shell.file_dialog.emplace(
            FileDialog::Purpose{"Colour by", FileDialog::Action::open_file_or_folder,
                                volume_extensions(), scene.document().input.path,
                                [&workspace](const Path& path) { workspace.color_by({path}); }});
    tooltip("Samples a second volume at each vertex. It may have any grid.");
    if (scene.shader() != nullptr && scene.shader()->has_color()) {
        ImGui::SameLine();
        if (ImGui::Button("The field"))
            workspace.color_by({.by_field = true});
        tooltip("Its own vec3 color(vec3 p).");
    }
    if (scene.colors().is_on()) {
        ImGui::SameLine();
        if (ImGui::Button("Nothing"))
            workspace.color_by({});
    }
    if (const Painting* const painting = scene.painting()) {
        paragraph(jobs::file_name(scene.colors().path));
        color_map_rows(scene, painting->volume());
    }
}

} // namespace isomarch::viewer
