// The Workspace's ways to a mesh file.
#include "compute/base/system/utf8.hpp"
#include "viewer/model/workspace/workspace.hpp"

#include "engine/extract/gpu_tiles.hpp"
#include "engine/jobs/export/mesh_output.hpp"
#include "engine/options/advice.hpp"
#include "viewer/model/figures.hpp"

#include <fmt/format.h>

namespace isomarch::viewer {
namespace {

Notice describe(const jobs::ExportReport& report, const std::vector<std::string>& warnings) {
    const Measurements& mesh = report.measurements;
    const auto with_unit = [&](double value, const char* power) {
        return fmt::format("{:.7g}{}", value,
                           report.units.empty() ? "" : " " + report.units + power);
    };
    std::string text = fmt::format("Saved {}\n{} triangles, {}", utf8(report.output),
                                   grouped(report.triangles), mesh.closed ? "closed" : "open");
    if (!report.streamed)
        text += fmt::format(", {} part{}, genus {}", grouped(mesh.components),
                            mesh.components == 1 ? "" : "s", grouped(mesh.genus));
    text += "\nArea " + with_unit(mesh.area, "²");
    if (mesh.closed)
        text += ", volume " + with_unit(mesh.volume, "³");
    if (report.deviation)
        text += ", deviation " + with_unit(*report.deviation, "");
    for (const std::string& warning : warnings)
        text += "\nNote: " + warning;
    return {warnings.empty() ? Tone::success : Tone::warning, text};
}

Notice export_samples(const Volume& samples, jobs::Up up, const jobs::ExportJob& job,
                      const Context& context, const Progress& progress) {
    const auto extract = [&](const TileSink& sink) {
        mesh_tiles(*gpu_tile_mesher(context, source_of(samples), job.method),
                   {.inside = Side::below, .cap = true}, {.progress = progress}, sink);
    };
    FinishOptions finishing = job.finish;
    finishing.progress = progress;
    finishing.hollow = 0; // It belongs to the scene, whose panel sets it.
    finishing.drains.clear();
    jobs::Target target{job.output, {.scale = job.scale, .source = "sculpture"}, job.center};
    jobs::apply_frame({.consumer = job.frame.consumer}, samples.info(), up, job.output,
                      target.options);
    const jobs::ExportReport report =
        jobs::write_meshes({{extract}}, finishing, target, job.memory_limit);
    return describe(report, flags::advice_on_finishing(job, report));
}

} // namespace

jobs::ExportJob Workspace::export_job() const {
    jobs::ExportJob job = surface_job();
    if (parts && has_parts())
        parts->choose_for(job);
    if (scene && look.coloring == Coloring::vertex_colors)
        job.color = scene->colors();
    return job;
}

jobs::ExportJob Workspace::surface_job() const {
    jobs::ExportJob job = export_settings;
    if (!scene)
        return job;
    const Document& document = scene->document();
    job.input = document.input.path;
    job.glsl = document.input.glsl;
    job.input_options = document.options;
    job.input_options.crop = export_settings.input_options.crop;
    job.input_options.blur = export_settings.input_options.blur;
    job.input_options.missing = scene->choice.missing;
    job.level = scene->choice.level;
    job.cap = scene->choice.cap;
    if (scene->choice.inside != scene->field().info().inside)
        job.inside = scene->choice.inside;
    return job;
}

void Workspace::start_export() {
    if (Sculpting* const terrain = active_sculpting())
        notices.attempt([&] {
            const jobs::Up up = terrain->orbit.up_axis() == 2 ? jobs::Up::z : jobs::Up::y;
            run_export(
                std::bind_front(export_samples, terrain->read_surroundings(), up, export_settings));
        });
    else
        run_export([job = export_job()](const Context& own, const Progress& progress) {
            const jobs::ExportReport report = jobs::run_export(job, own, progress);
            return describe(report, flags::advice_on_export(job, report));
        });
}

void Workspace::run_export(const Export& work) {
    tasks.start(TaskKind::exporting, "Exporting " + jobs::file_name(export_settings.output),
                [this, spare = spare_context_, work](const Progress& progress) -> Task::Ending {
                    Notice notice;
                    spare([&](const Context& own) { notice = work(own, progress); });
                    return [this, notice] { notices.post(notice.tone, notice.text); };
                });
}

} // namespace isomarch::viewer
