// The Workspace's way to show the surface as an export would write it.
#include "viewer/model/workspace/workspace.hpp"

#include "engine/jobs/export/finishing.hpp"
#include "viewer/model/scene/make_parts.hpp"
#include "viewer/model/scene/outline.hpp"

namespace isomarch::viewer {

bool Workspace::wants_preview() const {
    const jobs::ExportJob& job = export_settings;
    const bool has_steps =
        job.input_options.crop || job.input_options.blur > 0 || jobs::has_steps(job.finish);
    return scene && mode_ == Mode::explore && !parts &&
           (job.sharp || job.min_wall > 0 || job.finish.hollow > 0 ||
            (previews_all_steps && has_steps));
}

std::vector<glm::dvec3> Workspace::crop_corners() const {
    const std::optional<Region>& crop = export_settings.input_options.crop;
    if (!scene || !crop)
        return {};
    return corners_of(scene->field().grid(), *crop, scene->document().input.stride);
}

Workspace::PreviewKey Workspace::preview_key() const {
    return {scene ? scene->revision() : 0, recipe_of(surface_job())};
}

// While the scene plays, a mesh that is a moment old is better than one that flickers.
Parts* Workspace::active_preview() {
    const bool is_shown =
        preview_ && scene && wants_preview() && (scene->playing || made_preview_ == preview_key());
    return is_shown ? &*preview_ : nullptr;
}

void Workspace::update_preview() {
    if (!wants_preview() || !scene) {
        tasks.cancel(TaskKind::previewing);
        preview_.reset();
        asked_preview_ = {};
        return;
    }
    if (preview_)
        preview_->update(*scene);
    const PreviewKey key = preview_key();
    if (key == asked_preview_ || (scene->playing && tasks.has(TaskKind::previewing)))
        return;
    // One at a time, or a dragged slider would start a thread in every frame.
    tasks.cancel(TaskKind::previewing);
    if (tasks.is_running(TaskKind::previewing))
        return;

    asked_preview_ = key;
    jobs::ExportJob wanted = surface_job();
    if (wanted.min_wall > 0) { // A triangle is coloured whole, so they have to stay small.
        wanted.finish.simplify = 1;
        wanted.finish.tolerance = 0;
    }
    start_meshing(
        TaskKind::previewing, wanted,
        [this, key](const jobs::ExportJob& job, const std::vector<jobs::LabelPart>& meshes) {
            preview_.reset();
            made_preview_ = key;
            const auto is_empty = [](const auto& part) { return part.mesh.triangles.empty(); };
            if (scene && !std::ranges::all_of(meshes, is_empty))
                preview_.emplace(context, scene->field().grid(), job, meshes);
        });
}

} // namespace isomarch::viewer
