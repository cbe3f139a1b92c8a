#include "engine/geometry/sharp/true_surface.hpp"

#include "compute/base/grid_vertex.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/box_tree.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include <utility>

namespace isomarch {
namespace {

// In steps: where a search ends, and what passes for found if it cannot get there.
constexpr double on_surface = 1.0 / 4096;
constexpr double near_surface = 1.0 / 128;
/// As in extraction, which keeps vertices apart.
constexpr double least_fraction = 1.0 / steps_per_edge;

/// A grid edge, and the part of it that is known to hold the surface.
struct Bracket {
    glm::dvec3 start;
    glm::dvec3 way;
    double fraction;
    bool starts_inside = false;
    double low = 0;
    double high = 1;

    /// By Newton's method, or by halving where that would leave the bracket. Returns whether it has
    /// moved.
    bool advance(double distance, const glm::dvec3& normal) {
        const auto off_the_ends = [](double share) {
            return std::clamp(share, least_fraction, 1 - least_fraction);
        };
        ((distance < 0) == starts_inside ? low : high) = fraction;
        const double aim = off_the_ends(fraction - distance / glm::dot(normal, way));
        const double next = aim > low && aim < high ? aim : off_the_ends((low + high) / 2);
        return std::abs(std::exchange(fraction, next) - next) > 1e-6;
    }
};

/// It starts at the end that is further from the vertex, whose side of the surface is plainer.
Bracket bracket_of(const glm::dvec3& in_grid, const Affine& to_world) {
    const Double3 off = to_array(glm::abs(in_grid - glm::round(in_grid)));
    const int axis = int(std::ranges::max_element(off) - off.begin());
    if (!(off[(axis + 1) % 3] + off[(axis + 2) % 3] < least_fraction / 2))
        fail(ErrorCode::invalid_argument,
             "a mesh to sharpen must be as it was extracted from its grid");
    glm::dvec3 start = glm::round(in_grid);
    const glm::dvec3 way = to_glm(to_world)[axis];
    const bool runs_back = start[axis] < in_grid[axis];
    start[axis] = runs_back ? std::ceil(in_grid[axis]) : std::floor(in_grid[axis]);
    return {to_glm(to_world.apply(to_array(start))), runs_back ? -way : way,
            std::abs(in_grid[axis] - start[axis])};
}

} // namespace

TrueSurface::TrueSurface(const FieldProbe& field, const Grid& grid, const ExtractOptions& options)
    : field_(field), grid_(grid), options_(options), to_grid_(glm::inverse(to_glm(grid.to_world))),
      step_(std::ranges::max(grid.to_world.spacing())) {}

TrueSurface::Reading TrueSurface::reading_of(const FieldPoint& found,
                                             const glm::dvec3& point) const {
    const double outward = options_.inside == Side::above ? -1 : 1;
    const double excess = outward * (found.value - options_.level);
    const double slope = glm::length(to_glm(found.gradient));
    Reading reading{excess < 0 ? -HUGE_VAL : HUGE_VAL, glm::dvec3(0)};
    if (std::isnormal(slope) && std::isfinite(excess))
        reading = {excess / slope, to_glm(found.gradient) * (outward / slope)};

    for (int axis = 0; axis < 3 && options_.cap; ++axis) {
        const glm::dvec4 row = glm::row(to_grid_, axis);
        const double from_middle =
            glm::dot(row, glm::dvec4(point, 1)) - (grid_.size[axis] - 1) / 2.0;
        const double per_unit = glm::length(glm::dvec3(row));
        if (const double beyond = (std::abs(from_middle) - grid_.size[axis] / 2.0) / per_unit;
            beyond > reading.distance)
            reading = {beyond, glm::dvec3(row) / std::copysign(per_unit, from_middle)};
    }
    return reading;
}

std::vector<TrueSurface::Reading> TrueSurface::read(const std::vector<Double3>& points) const {
    const std::vector<FieldPoint> found = field_(points, step_);
    if (found.size() != points.size())
        fail(ErrorCode::invalid_argument, "a probe gave {} results for {} points", found.size(),
             points.size());
    return tabulated(points.size(), [&](std::size_t index) {
        return reading_of(found[index], to_glm(points[index]));
    });
}

template <typename Advance>
void TrueSurface::search(std::vector<SurfacePoint>& points, int most_rounds,
                         const Advance& advance) const {
    std::vector<std::uint32_t> open = numbers_below(points.size());
    for (int round = 1; !open.empty(); ++round) {
        const std::vector<Reading> readings = read(tabulated(open.size(), [&](std::size_t place) {
            return to_array(points[open[place]].position);
        }));
        open = gathered(open, indices_where(open.size(), [&](std::uint32_t place) {
                            SurfacePoint& point = points[open[place]];
                            const auto [distance, normal] = readings[place];
                            point.normal =
                                std::abs(distance) < near_surface * step_ ? normal : glm::dvec3(0);
                            return std::abs(distance) > on_surface * step_ && round < most_rounds &&
                                   advance(open[place], distance, normal);
                        }));
    }
}

std::vector<SurfacePoint> TrueSurface::along_edges(const Mesh& mesh) const {
    auto brackets = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
        return bracket_of(to_grid_ * glm::dvec4(to_glm(mesh.positions[vertex]), 1), grid_.to_world);
    });
    const auto starts = tabulated(
        brackets.size(), [&](std::size_t vertex) { return to_array(brackets[vertex].start); });
    for (std::size_t vertex = 0; const Reading& reading : read(starts))
        brackets[vertex++].starts_inside = reading.distance < 0;

    auto points = tabulated(brackets.size(), [&](std::size_t vertex) {
        return SurfacePoint{to_glm(mesh.positions[vertex])};
    });
    search(points, 12, [&](std::uint32_t vertex, double distance, const glm::dvec3& normal) {
        Bracket& bracket = brackets[vertex];
        const bool has_moved = bracket.advance(distance, normal);
        points[vertex].position = bracket.start + bracket.fraction * bracket.way;
        return has_moved;
    });
    for_each_index(points.size(), [&](std::size_t vertex) {
        if (!points[vertex].is_found())
            points[vertex].position = to_glm(mesh.positions[vertex]);
    });
    return points;
}

std::vector<SurfacePoint> TrueSurface::near(const std::vector<glm::dvec3>& starts) const {
    auto points =
        tabulated(starts.size(), [&](std::size_t index) { return SurfacePoint{starts[index]}; });
    search(points, 6, [&](std::uint32_t index, double distance, const glm::dvec3& normal) {
        if (std::abs(distance) > step_)
            return false;
        points[index].position -= distance * normal;
        return true;
    });
    return points;
}

} // namespace isomarch
