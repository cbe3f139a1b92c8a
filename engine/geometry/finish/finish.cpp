#include <isomarch/finish.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/report.hpp"
#include "engine/core/validate.hpp"
#include "engine/geometry/finish/finish_walls.hpp"
#include "engine/geometry/finish/mover.hpp"
#include "engine/geometry/finish/restore.hpp"
#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/finish/smooth.hpp"
#include "engine/geometry/finish/vertex_gap.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/simplify/simplify.hpp"

#include <numeric>
#include <utility>

namespace isomarch {
namespace {

// As shares of a typical edge. Extraction keeps vertices about as far apart, so whatever precision
// holds an extracted mesh holds a finished one.
constexpr double min_height_share = 1.0 / 100;
constexpr double gap_share = 1.0 / 1024;
/// These reach a hundred cells along the surface, and take minutes.
constexpr int most_smoothing_steps = 10'000;

void validate(const FinishOptions& options) {
    if (!std::isfinite(options.min_size) || options.min_size < 0)
        fail(ErrorCode::invalid_argument, "the minimum size must be a length of 0 or more, not {}",
             options.min_size);
    if (options.smooth < 0 || options.smooth > most_smoothing_steps)
        fail(ErrorCode::invalid_argument,
             "the smoothing steps must be from 0 to {}, such as 10, not {}", most_smoothing_steps,
             options.smooth);
    if (!std::isfinite(options.tolerance) || options.tolerance < 0)
        fail(ErrorCode::invalid_argument, "the tolerance must be a length of 0 or more, not {}",
             options.tolerance);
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

Limits limits_of(const Mesh& mesh) {
    const auto sides = tabulated(mesh.triangles.size(), [&](std::size_t index) {
        return facet_of(mesh.positions, mesh.triangles[index]).longest_side();
    });
    const double edge = std::accumulate(sides.begin(), sides.end(), 0.0) / double(sides.size());
    const double gap = gap_share * edge;
    return {edge, min_height_share * edge,
            mesh.vertex_gap > 0 ? std::min(gap, mesh.vertex_gap) : gap};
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

Outcome take_steps(Mesh& mesh, Walls* walls, const FinishOptions& options) {
    select_shells(mesh, walls, options);
    const bool is_by_tolerance = options.tolerance > 0 && options.simplify == 1;
    const auto target = std::size_t(
        is_by_tolerance ? 0 : std::llround(options.simplify * double(mesh.triangles.size())));
    if (mesh.triangles.empty() || (options.smooth == 0 && target == mesh.triangles.size()))
        return {};

    const Limits limits = limits_of(mesh);
    const auto volumes = walls ? part_sizes(mesh, *walls).volumes : std::vector<double>();
    mesh.normals = std::vector<Float3>();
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

std::vector<Float3> vertex_normals(const Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        const glm::dvec3 normal = facet_of(mesh.positions, triangle).normal();
        for (const std::uint32_t vertex : triangle)
            sums[vertex] += normal;
    }
    std::vector<Float3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(), [](const glm::dvec3& sum) {
        return square_length(sum) > 0 ? to_array(glm::vec3(glm::normalize(sum))) : Float3{0, 0, 1};
    });
    return normals;
}

Outcome finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options) {
    return take_steps(mesh, &walls, options);
}

FinishResult finish(Mesh mesh, const FinishOptions& options) {
    validate(options);
    validate_geometry(mesh);
    validate_attributes(mesh);
    drop_unused_vertices(mesh);
    const auto [stopped_short, deviation] = take_steps(mesh, nullptr, options);
    if (mesh.normals.empty())
        mesh.normals = vertex_normals(mesh);
    return {std::move(mesh), stopped_short, deviation};
}

} // namespace isomarch
