#include "engine/geometry/distance/narrow_band.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace isomarch {
namespace {

/// A sample's place along one axis, and its parents there: the one or two nearest samples of the
/// lattice that is twice as coarse.
struct Place {
    int at = 0;
    int parent_count = 1;
    std::array<int, 2> parents{};
    std::array<double, 2> weights{1, 0};
    /// How far the parents are at most, squared, in world units.
    double square_reach = 0;
};

/// Every `stride`th sample, and the last.
std::vector<Place> lattice(const Grid& grid, int axis, int stride) {
    const int last = grid.size[axis] - 1;
    const double reach = stride * grid.to_world.spacing()[axis];
    std::vector<Place> places;
    for (int at = 0; at < last; at += stride) {
        if (at % (2 * stride) == 0) {
            places.push_back({.at = at, .parents = {at}});
            continue;
        }
        const int before = at - stride;
        const int after = std::min(at + stride, last);
        const double fraction = double(stride) / (after - before);
        places.push_back({at, 2, {before, after}, {1 - fraction, fraction}, reach * reach});
    }
    places.push_back({.at = last, .parents = {last}});
    return places;
}

struct Estimate {
    double value = 0;
    /// The true value is at least this far from the level, since a distance has a slope of 1.
    double clearance = 0;
};

Estimate estimate(const SampleGrid<float>& field, const Place& x, const Place& y, const Place& z,
                  double level) {
    double value = 0;
    double farthest = 0;
    for (int k = 0; k < z.parent_count; ++k)
        for (int j = 0; j < y.parent_count; ++j)
            for (int i = 0; i < x.parent_count; ++i) {
                const double parent = field[{x.parents[i], y.parents[j], z.parents[k]}];
                value += parent * x.weights[i] * y.weights[j] * z.weights[k];
                farthest = std::max(farthest, std::abs(parent - level));
            }
    return {value, farthest - std::sqrt(x.square_reach + y.square_reach + z.square_reach)};
}

} // namespace

SampleGrid<float> sample_narrow_band(const Grid& grid, const DistanceAt& distance_at, double level,
                                     double band, const Stage& stage) {
    SampleGrid<float> field(grid);
    const double cell_diagonal = glm::length(to_glm(grid.to_world.spacing()));
    double done = stage.from;
    for (int stride = coarsest_stride; stride >= 1; stride /= 2) {
        // Wide enough to hold every ancestor of a sample in the band.
        const double width = band + (stride - 1) * cell_diagonal;
        const auto sample = [&](const Place& x, const Place& y, const Place& z) {
            const glm::ivec3 at(x.at, y.at, z.at);
            if (stride == coarsest_stride) {
                field[at] = distance_at(at);
            } else if (x.parent_count * y.parent_count * z.parent_count > 1) {
                const auto [value, clearance] = estimate(field, x, y, z, level);
                field[at] = clearance > width ? float(value) : distance_at(at);
            }
        };

        const std::vector<Place> columns = lattice(grid, 0, stride);
        const std::vector<Place> rows = lattice(grid, 1, stride);
        const std::vector<Place> slices = lattice(grid, 2, stride);
        const Stage pass{stage.progress, stage.name, done,
                         std::lerp(stage.from, stage.to, 1.0 / (stride * stride))};
        for_each_index(slices.size(), pass, [&](std::size_t slice) {
            for (const Place& row : rows)
                for (const Place& column : columns)
                    sample(column, row, slices[slice]);
        });
        done = pass.to;
    }
    return field;
}

} // namespace isomarch
