#include <isomarch/finish.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/report.hpp"
#include "engine/core/validate.hpp"
#include "engine/geometry/finish/finish_walls.hpp"
#include "engine/geometry/finish/restore.hpp"
#include "engine/geometry/finish/separate.hpp"
#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/finish/simplify.hpp"
#include "engine/geometry/finish/smooth.hpp"
#include "engine/geometry/finish/untangle.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <utility>

namespace isomarch {
namespace {

// As shares of a typical edge. Extraction keeps vertices about as far apart, so whatever precision
// holds an extracted mesh holds a finished one.
constexpr double min_height_share = 1.0 / 100;
constexpr double gap_share = 1.0 / 1024;

void validate(const FinishOptions& options) {
    if (!std::isfinite(options.min_size) || options.min_size < 0)
        fail(ErrorCode::invalid_argument, "the minimum size must be a length of 0 or more, not {}",
             options.min_size);
    if (options.smooth < 0)
        fail(ErrorCode::invalid_argument, "the smoothing steps must be 0 or more, not {}",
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

Shortfall take_steps(Mesh& mesh, Walls* walls, const FinishOptions& options) {
    select_shells(mesh, walls, options);
    const auto target = std::size_t(std::llround(options.simplify * double(mesh.triangles.size())));
    if (mesh.triangles.empty() || (options.smooth == 0 && target == mesh.triangles.size()))
        return {};

    const double edge = typical_edge(mesh);
    const double min_height = min_height_share * edge;
    const std::vector<double> volumes = walls ? part_volumes(mesh, *walls) : std::vector<double>();
    mesh.normals = {};
    if (options.smooth > 0)
        smooth(mesh, walls, options.smooth, min_height, options.progress);
    simplify(mesh, walls, target, min_height, options.progress);
    Shortfall shortfall{mesh.triangles.size() > target};
    if (walls) {
        restore_volumes(mesh, *walls, volumes, min_height, options.progress);
        shortfall.crossings = untangle(mesh, min_height, options.progress);
    }
    // Staying within the old gap spares the vertices that have not moved.
    const double gap = gap_share * edge;
    mesh.vertex_gap =
        separate_vertices(mesh, mesh.vertex_gap > 0 ? std::min(gap, mesh.vertex_gap) : gap);
    return shortfall;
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

Shortfall finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options) {
    return take_steps(mesh, &walls, options);
}

FinishResult finish(Mesh mesh, const FinishOptions& options) {
    validate(options);
    validate_geometry(mesh);
    validate_attributes(mesh);
    drop_unused_vertices(mesh);
    const bool stopped_short = take_steps(mesh, nullptr, options).stopped_short;
    if (mesh.normals.empty())
        mesh.normals = vertex_normals(mesh);
    return {std::move(mesh), stopped_short};
}

} // namespace isomarch
