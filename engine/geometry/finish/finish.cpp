#include <isomarch/finish.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/report.hpp"
#include "engine/core/validate.hpp"
#include "engine/geometry/finish/drop_shells.hpp"
#include "engine/geometry/finish/finish_walls.hpp"
#include "engine/geometry/finish/hollow.hpp"
#include "engine/geometry/finish/mover.hpp"
#include "engine/geometry/finish/restore.hpp"
#include "engine/geometry/finish/smooth.hpp"
#include "engine/geometry/finish/vertex_gap.hpp"
#include "engine/geometry/mesh/normals.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/simplify/simplify.hpp"

#include <utility>

namespace isomarch {
namespace {

/// These reach a hundred cells along the surface, and take minutes.
constexpr int most_smoothing_steps = 10'000;

void validate_drain(const Drain& drain, double wall) {
    if (wall == 0)
        fail(ErrorCode::invalid_argument,
             "a drain needs a cavity, so give `FinishOptions::hollow`");
    const auto [x, y, z] = drain.place;
    if (!std::isfinite(x + y + z + drain.diameter) || drain.diameter <= 0)
        fail(ErrorCode::invalid_argument,
             "a drain needs a finite place, and a diameter above 0, not {}", drain.diameter);
}

void validate(const FinishOptions& options) {
    for (const auto& [what, length] : {std::pair("minimum size", options.min_size),
                                       {"tolerance", options.tolerance},
                                       {"wall's thickness", options.hollow}})
        if (!std::isfinite(length) || length < 0)
            fail(ErrorCode::invalid_argument, "the {} must be a length of 0 or more, not {}", what,
                 length);
    for (const Drain& drain : options.drains)
        validate_drain(drain, options.hollow);
    if (options.smooth < 0 || options.smooth > most_smoothing_steps)
        fail(ErrorCode::invalid_argument,
             "the smoothing steps must be from 0 to {}, such as 10, not {}", most_smoothing_steps,
             options.smooth);
    if (std::isnan(options.simplify) || options.simplify <= 0 || options.simplify > 1)
        fail(
            ErrorCode::invalid_argument,
            "the fraction of triangles to keep must be above 0 and at most 1, such as 0.25, not {}",
            options.simplify);
}

void select_shells(Mesh& mesh, Walls* walls, const FinishOptions& options) {
    if (!options.fill_cavities && !options.largest && options.min_size == 0)
        return;
    constexpr std::string_view stage = "sorting parts";
    report(options.progress, stage, 0);
    if (walls)
        drop_shells(mesh, *walls, options);
    else
        drop_shells(mesh, options);
    report(options.progress, stage, 1);
}

/// What is taken back leaves a lack, so it tries a few times.
void restore_parts(Mesh& mesh, const Walls& walls, std::span<const double> volumes,
                   const Limits& limits, const Progress& progress) {
    constexpr int most_tries = 4;
    const Fans fans(mesh);
    bool was_lacking = true;
    for (int tries = 0; tries < most_tries && was_lacking; ++tries) {
        report(progress, "restoring volumes", double(tries) / most_tries);
        const std::vector<Double3> starts = mesh.positions;
        was_lacking = restore_volumes(mesh, walls, fans, volumes).were_lacking;
        take_back_harm(mesh, starts, fans, limits, false);
    }
}

Outcome smooth_and_simplify(Mesh& mesh, Walls* walls, const FinishOptions& options) {
    const bool is_by_tolerance = options.tolerance > 0 && options.simplify == 1;
    const auto target = std::size_t(
        is_by_tolerance ? 0 : std::llround(options.simplify * double(mesh.triangles.size())));
    if (mesh.triangles.empty() || (options.smooth == 0 && target == mesh.triangles.size()))
        return {};

    const Limits limits = limits_of(mesh);
    const auto volumes = walls ? part_sizes(mesh, *walls).volumes : std::vector<double>();
    mesh.normals = std::vector<Float3>();
    mesh.on_crease.clear();
    if (options.smooth > 0)
        smooth(mesh, walls, options.smooth, limits, options.progress);
    // Nothing may move after simplifying to a tolerance.
    if (walls && options.tolerance > 0 && options.smooth > 0)
        restore_parts(mesh, *walls, volumes, limits, options.progress);
    const double deviation =
        simplify(mesh, walls, {target, options.tolerance}, limits, options.progress);
    if (walls && options.tolerance == 0)
        restore_parts(mesh, *walls, volumes, limits, options.progress);
    mesh.vertex_gap = least_vertex_gap(mesh, limits.clearance);
    return {!is_by_tolerance && mesh.triangles.size() > target, deviation};
}

} // namespace

Outcome finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options) {
    select_shells(mesh, &walls, options);
    return smooth_and_simplify(mesh, &walls, options);
}

FinishResult finish(Mesh mesh, const FinishOptions& options) {
    validate(options);
    validate_geometry(mesh);
    validate_attributes(mesh);
    drop_unused_vertices(mesh);
    select_shells(mesh, nullptr, options);
    const bool stayed_solid = options.hollow > 0 && !mesh.triangles.empty() &&
                              !hollow_out(mesh, options, limits_of(mesh).edge);
    const auto [stopped_short, deviation] = smooth_and_simplify(mesh, nullptr, options);
    if (mesh.normals.empty())
        mesh.normals = vertex_normals(mesh);
    return {std::move(mesh), stopped_short, deviation, stayed_solid};
}

} // namespace isomarch
