#include <isomarch/distance_field.hpp>

#include "compute/base/fail.hpp"
#include "engine/geometry/distance/narrow_band.hpp"
#include "engine/geometry/distance/orient.hpp"
#include "engine/geometry/distance/skin.hpp"
#include "engine/geometry/distance/voxelise.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr double max_samples = 0x1p31;
constexpr double margin_steps = 2;
/// Both ends of a crossed edge, and their neighbours for the gradient.
constexpr double band_steps = 2;
/// A gap between two parts that is narrower than this counts as closed.
constexpr double gap_steps = 1e-3;
/// A buried face this close under the surface may be taken for it.
constexpr double agreement_steps = 0.01;

Solid solid_of(const Mesh& model) {
    validate_geometry(model);
    Solid solid(oriented_facets(model));
    if (solid.facets().box().longest_side() <= 0)
        fail(ErrorCode::invalid_argument,
             "the model has no triangle of any size; points and lines enclose nothing");
    return solid;
}

Grid grid_for(const Box& model, const DistanceFieldOptions& options) {
    if (!std::isfinite(options.offset))
        fail(ErrorCode::invalid_argument, "the offset must be finite, not {}", options.offset);
    const Box grown = model.grown(std::max(options.offset, 0.0));
    const double margin = std::max<double>(options.margin, margin_steps);
    const double steps = std::max(options.resolution - 2 * margin, 2 * margin);
    const Box roomy = grown.grown(margin * grown.longest_side() / steps);
    const Grid grid = Grid::dividing(options.bounds.value_or(roomy.bounds()), options.resolution);
    if (double(grid.size[0]) * grid.size[1] * grid.size[2] > max_samples)
        fail(ErrorCode::too_large,
             "a distance field of {} x {} x {} samples is too large; lower the resolution",
             grid.size[0], grid.size[1], grid.size[2]);
    return grid;
}

double longest_step(const Grid& grid) {
    return std::ranges::max(grid.to_world.spacing());
}

/// The winding number is undefined on a triangle, and models with round coordinates would put many
/// samples there. This shift is far below what a mesh can show.
Grid nudged(Grid grid) {
    constexpr Double3 steps{3.1415927e-5, 2.7182818e-5, 1.4142136e-5};
    const Double3 origin = grid.to_world.apply(steps);
    grid.to_world = Affine::from_spacing(grid.to_world.spacing(), origin);
    return grid;
}

/// Bounds that cut the model leave out some of the skin that the offset reaches.
Grid skin_grid(const Box& model, const Grid& grid, const DistanceFieldOptions& options) {
    const double step = longest_step(grid);
    const Bounds bounds = grid.bounds();
    const Box reach = Box{to_glm(bounds.lower), to_glm(bounds.upper)}
                          .grown(std::abs(options.offset) + (band_steps + 1) * step)
                          .clipped(model.grown(margin_steps * step));
    if (reach.grown(-step).empty())
        return grid;
    const double resolution = std::min(reach.longest_side() / step, 1.5 * options.resolution);
    return nudged(Grid::dividing(reach.bounds(), int(std::ceil(resolution))));
}

/// Distances to the solid's boundary: to the model's own triangles wherever they are that boundary,
/// and to its skin elsewhere.
struct Boundary {
    const Solid& solid;
    Skin skin;
    double step;

    double distance_from_outside(const glm::dvec3& point) const {
        return skin.patches.nearest(point, solid.facets().nearest(point).distance).distance;
    }

    double distance_from_inside(const glm::dvec3& point) const {
        const auto [foot, to_model, facet] = solid.facets().nearest(point);
        const double to_patch = skin.patches.nearest(point, to_model).distance;
        if (to_patch < to_model)
            return to_patch;
        // Skin at the same distance settles most samples, and costs less than a winding number.
        const double reach = to_model + agreement_steps * step;
        if (skin.whole.nearest(point, reach).distance < reach)
            return to_model;
        const glm::dvec3 beyond = foot + glm::normalize(foot - point) * (gap_steps * step);
        if (to_model > 0 && !solid.contains(beyond))
            return to_model;
        const double deepest = solid.facets().box().longest_side();
        return skin.whole.nearest(point, deepest).distance;
    }
};

} // namespace

Volume distance_field(const Mesh& model, const DistanceFieldOptions& options) {
    const auto stage = [&](double from, double to) {
        return Stage{options.progress, "sampling the model", from, to};
    };
    const Solid solid = solid_of(model);
    const Grid grid = grid_for(solid.facets().box(), options);
    const Grid probes = nudged(grid);
    const double step = longest_step(grid);

    const SampleGrid<bool> inside = voxelise(solid, probes, stage(0, 0.2));
    const auto trace_skin = [&] {
        if (!options.bounds)
            return skin_of(solid, inside, stage(0.2, 0.4));
        const Grid around = skin_grid(solid.facets().box(), probes, options);
        return skin_of(solid, voxelise(solid, around, stage(0.2, 0.3)), stage(0.3, 0.4));
    };
    const Boundary boundary{solid, trace_skin(), step};

    const auto distance_at = [&](const glm::ivec3& at) {
        const glm::dvec3 point = world_position(probes, at);
        if (!inside[at])
            return float(boundary.distance_from_outside(point));
        // Zero would count as outside.
        return -std::max(float(boundary.distance_from_inside(point)),
                         std::numeric_limits<float>::min());
    };
    return sample_narrow_band(grid, distance_at, options.offset, band_steps * step, stage(0.4, 1))
        .to_volume(Side::below);
}

} // namespace isomarch
