#include "viewer/model/scene/make_parts.hpp"

#include "engine/core/color_bytes.hpp"
#include "engine/core/mesh/unused_vertices.hpp"
#include "engine/jobs/export/export_checks.hpp"
#include "engine/jobs/export/extractor.hpp"
#include "engine/options/command_line.hpp"

#include <utility>

namespace isomarch::viewer {
namespace {

/// The walls that are thick enough, and then any that are not.
std::vector<jobs::LabelPart> by_thickness(const Mesh& mesh, double min_wall,
                                          const Progress& progress) {
    constexpr ColorBytes violet{150, 60, 235}; // Red is the inside of an open surface.
    Mesh thick = split_creases(mesh);
    if (min_wall == 0)
        return {{.mesh = std::move(thick)}};
    Mesh thin{thick.positions, thick.normals};
    for (const std::uint32_t index : find_thin_walls(mesh, min_wall, progress).triangles)
        thin.triangles.push_back(std::exchange(thick.triangles[index], {}));
    std::erase(thick.triangles, Triangle{});
    drop_unused_vertices(thin);
    return {{.mesh = std::move(thick)}, {{}, {.color = violet}, std::move(thin)}};
}

} // namespace

std::vector<jobs::LabelPart> make_parts(const jobs::ExportJob& job, const Context& context,
                                        const Progress& progress) {
    jobs::check_steps(job);
    jobs::LazyContext gpu(context);
    jobs::Samples samples(job, gpu, progress);
    samples.load();
    if (job.combines_labels())
        return jobs::mesh_label_parts(job, samples, progress).list;

    jobs::Extractor extractor(job, gpu);
    std::vector<jobs::LabelPart> parts;
    FinishOptions finishing = job.finish;
    finishing.progress = progress;
    const auto mesh_at = [&](double level, std::optional<Side> inside) {
        return extractor.with_fallback([&] {
            return jobs::finished_mesh(extractor.surface(samples, job.input_options,
                                                         {.level = level, .inside = inside},
                                                         progress),
                                       finishing);
        });
    };
    if (!job.has_parts())
        return by_thickness(mesh_at(job.level.value_or(0).number, job.inside), job.min_wall,
                            progress);
    for (const jobs::LevelPart& part : jobs::level_parts(job, samples))
        parts.push_back({{}, part.look, split_creases(mesh_at(part.level, part.inside))});
    return parts;
}

std::string recipe_of(jobs::ExportJob job) {
    job.output.clear();
    job.scale = 1;
    job.center = false;
    job.frame = {};
    return flags::command_line(job) + job.glsl;
}

} // namespace isomarch::viewer
