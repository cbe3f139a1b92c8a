#include <isomarch/finish.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/report.hpp"
#include "engine/geometry/finish/separate.hpp"
#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/finish/simplify.hpp"
#include "engine/geometry/finish/smooth.hpp"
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

void select_shells(Mesh& mesh, const FinishOptions& options) {
    if (!options.fill_cavities && !options.largest && options.min_size == 0)
        return;
    constexpr std::string_view stage = "sorting parts";
    report(options.progress, stage, 0);
    if (options.fill_cavities)
        fill_cavities(mesh);
    if (options.largest)
        keep_largest(mesh);
    if (options.min_size > 0)
        drop_smaller_than(mesh, options.min_size);
    report(options.progress, stage, 1);
}

double typical_edge(const Mesh& mesh) {
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles)
        sum += facet_of(mesh.positions, triangle).longest_side();
    return sum / double(mesh.triangles.size());
}

/// Weighted by area, so that slivers have little say.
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

} // namespace

FinishResult finish(Mesh mesh, const FinishOptions& options) {
    validate(options);
    validate_geometry(mesh);
    drop_unused_vertices(mesh);
    select_shells(mesh, options);

    const auto target = std::size_t(std::llround(options.simplify * double(mesh.triangles.size())));
    if (!mesh.triangles.empty() && (options.smooth > 0 || target < mesh.triangles.size())) {
        const double edge = typical_edge(mesh);
        mesh.normals = {};
        if (options.smooth > 0)
            smooth(mesh, options.smooth, min_height_share * edge, options.progress);
        simplify(mesh, target, min_height_share * edge, options.progress);
        // Staying within the old gap spares the vertices that have not moved.
        const double gap = gap_share * edge;
        mesh.vertex_gap =
            separate_vertices(mesh, mesh.vertex_gap > 0 ? std::min(gap, mesh.vertex_gap) : gap);
    }
    if (mesh.normals.empty())
        mesh.normals = vertex_normals(mesh);
    const bool stopped_short = mesh.triangles.size() > target;
    return {std::move(mesh), stopped_short};
}

} // namespace isomarch
