#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

std::vector<std::string> facts_of(Workspace& workspace) {
    if (const Sculpting* const sculpting = workspace.active_sculpting()) {
        const WorldStatus& world = sculpting->status();
        std::vector facts{grouped(world.triangles) + " triangles",
                          grouped(world.chunks) + " chunks", byte_size(world.gpu_bytes)};
        if (world.detail_share < 1)
            facts.emplace_back("in less detail, to fit");
        return facts;
    }
    if (workspace.comparison)
        return {"GPU times of full extractions"};
    if (const Parts* const parts = workspace.active_parts())
        return {grouped(parts->list.size()) + " parts",
                grouped(parts->triangle_count()) + " triangles"};
    if (const Parts* const preview = workspace.active_preview())
        return {grouped(preview->triangle_count()) + " triangles", "with the export's steps"};
    if (workspace.tasks.has(TaskKind::previewing))
        return {"Finishing the mesh…"};
    if (!workspace.surface)
        return {};
    const SurfaceStatus& mesh = workspace.surface->status();
    std::vector facts{grouped(mesh.triangles) + " triangles", grouped(mesh.vertices) + " vertices",
                      byte_size(mesh.mesh_bytes + mesh.working_bytes)};
    if (workspace.extraction_ms)
        facts.push_back("extracted in " + milliseconds(*workspace.extraction_ms));
    return facts;
}

} // namespace

void status_bar(Shell& shell, const Rectangle& place) {
    const Context& context = shell.workspace.context;
    panel("status bar", place, palette::bar, [&] {
        const vec2 margin(ImGui::GetStyle().WindowPadding.x, 0);
        const std::string name =
            context.renderer().substr(0, context.renderer().find_first_of("(/"));
        const std::string device = context.is_software() ? "Software renderer: " + name : name;
        const float end = place.end().x - width_of(device, Face::small) - 2 * margin.x;
        draw_text(device, place.at(1, 0.5F) - margin, {1, 0.5F},
                  context.is_software() ? palette::amber : palette::muted);

        vec2 next = place.at(0, 0.5F) + margin;
        for (const std::string& fact : facts_of(shell.workspace)) {
            if (next.x + width_of(fact, Face::small) > end)
                break;
            draw_text(fact, next, {0, 0.5F});
            next.x += width_of(fact, Face::small) + em(1.4F);
        }
    });
}

} // namespace isomarch::viewer
