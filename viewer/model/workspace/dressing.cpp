// The Workspace's ways to colours and to parts.
#include "viewer/model/scene/make_parts.hpp"
#include "viewer/model/workspace/workspace.hpp"

#include "engine/options/messages.hpp"

#include <fmt/ranges.h>

namespace isomarch::viewer {

void Workspace::color_by(const jobs::ColorChoice& choice) {
    tasks.cancel(TaskKind::coloring);
    if (!scene)
        return;
    const auto apply = [this, choice](std::optional<jobs::ColorVolume> loaded) {
        if (loaded && !loaded->warnings.empty())
            notices.post(Tone::warning, flags::with_flags(fmt::format(
                                            "Note: {}", fmt::join(loaded->warnings, "\nNote: "))));
        if (scene)
            scene->set_colors(choice, std::move(loaded));
        look.coloring = choice.is_on() ? Coloring::vertex_colors : Coloring::plain;
    };
    if (choice.path.empty()) {
        notices.attempt([&] { apply({}); });
        return;
    }
    tasks.start(TaskKind::coloring, "Opening " + jobs::file_name(choice.path),
                [apply, choice, names = scene->document().options.names](
                    const Progress& progress) -> Task::Ending {
                    return std::bind_front(apply, Painting::load(choice, names, progress));
                });
}

void Workspace::show_parts(const jobs::ExportJob& wanted) {
    tasks.cancel(TaskKind::parting);
    if (!scene || !wanted.has_parts()) {
        parts.reset();
        return;
    }
    constexpr int enough_for_terraces = 10;
    if (wanted.combines_labels() && export_settings.finish.smooth == 0)
        export_settings.finish.smooth = enough_for_terraces;
    start_meshing(TaskKind::parting, parts_job(wanted),
                  [this](const jobs::ExportJob& done, const std::vector<jobs::LabelPart>& meshes) {
                      if (scene)
                          parts = Parts(context, scene->field().grid(), done, meshes);
                      asked_parts_ = recipe_of(done);
                      if (look.coloring != Coloring::vertex_colors)
                          look.coloring = Coloring::plain;
                  });
}

jobs::ExportJob Workspace::parts_job(const jobs::ExportJob& wanted) const {
    jobs::ExportJob job = surface_job();
    job.combine = wanted.combine;
    job.levels = wanted.levels;
    job.is_signed = wanted.is_signed;
    job.level = wanted.level;
    job.min_wall = 0; // Parts have colours of their own.
    job.input_options.label = wanted.input_options.label;
    if (!wanted.input_options.names.empty())
        job.input_options.names = wanted.input_options.names;
    if (job.is_signed || job.combines_labels())
        job.inside.reset();
    return job;
}

std::optional<jobs::ExportJob> Workspace::due_parts_job() const {
    if (!scene || scene->playing || mode_ != Mode::explore || !parts)
        return {};
    jobs::ExportJob job = parts_job(parts->job());
    if (recipe_of(job) == asked_parts_)
        return {};
    return job;
}

void Workspace::update_parts(bool is_user_busy) {
    Parts* const shown = active_parts();
    if (!shown || !scene)
        return;
    shown->update(*scene);
    if (is_user_busy || tasks.is_running(TaskKind::parting))
        return;
    const std::optional<jobs::ExportJob> job = due_parts_job();
    if (!job)
        return;
    asked_parts_ = recipe_of(*job);
    start_meshing(TaskKind::parting, *job,
                  [this](const jobs::ExportJob& done, const std::vector<jobs::LabelPart>& meshes) {
                      if (!scene || !parts)
                          return;
                      Parts next(context, scene->field().grid(), done, meshes);
                      next.keep_looks_of(*parts);
                      parts = std::move(next);
                  });
}

void Workspace::start_meshing(TaskKind kind, const jobs::ExportJob& job, const MeshesMade& show) {
    tasks.start(kind, "Making parts",
                [spare = spare_context_, job, show](const Progress& progress) -> Task::Ending {
                    const auto meshes = std::make_shared<std::vector<jobs::LabelPart>>();
                    spare([&](const Context& own) { *meshes = make_parts(job, own, progress); });
                    return [job, show, meshes] { show(job, *meshes); };
                });
}

} // namespace isomarch::viewer
