#include "engine/terrain/world/wish.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::terrain {
namespace {

constexpr int most_levels = 12;
constexpr double most_roots = 1 << 16;
constexpr double most_detail = 16;

/// As if the viewpoints had stepped back from everything.
double blur_of(double coarseness) {
    return 16 * (coarseness * coarseness - 1);
}

} // namespace

Extent::Extent(const WorldOptions& options) : top_level(options.levels - 1) {
    check_spacing(options.spacing);
    if (options.levels < 1 || options.levels > most_levels)
        fail(ErrorCode::invalid_argument, "a world has from 1 to {} levels, not {}", most_levels,
             options.levels);
    if (!options.within)
        return;
    lower = to_glm(options.within->lower) / double{options.spacing};
    upper = to_glm(options.within->upper) / double{options.spacing};
    if (!glm::all(glm::lessThan(lower, upper)))
        fail(ErrorCode::invalid_argument,
             "the world's bounds are empty; put the lower corner first");
}

bool Extent::has(const ChunkKey& chunk) const {
    const dvec3 first = chunk.origin();
    return glm::all(glm::lessThan(first, upper)) &&
           glm::all(glm::greaterThan(first + double(chunk.edge()), lower));
}

Block Extent::around(dvec3 center, double radius, int level) const {
    const dvec3 first = glm::max(center - radius, lower);
    const dvec3 last = glm::min(center + radius, upper);
    if (glm::any(glm::greaterThan(first, last)))
        return {ivec3(0), ivec3(0), level};
    const auto index_at = [&](dvec3 point) {
        return chunk_holding(sample_below(point, "the rim around a point") >> level);
    };
    return {index_at(first), index_at(last) + 1, level};
}

std::vector<Wish::View> Wish::views_of(std::span<const Viewpoint> viewpoints, double spacing,
                                       const Extent& extent) {
    std::vector<View> views;
    for (const Viewpoint& given : viewpoints) {
        const View view{to_glm(given.position) / spacing, given.distance / spacing, given.detail};
        sample_below(view.position, "the viewpoint");
        if (std::isnan(view.distance) || view.distance <= 0)
            fail(ErrorCode::invalid_argument, "a viewpoint's distance must be positive, not {}",
                 given.distance);
        if (std::isnan(view.detail) || view.detail <= 0 || view.detail > most_detail)
            fail(ErrorCode::invalid_argument,
                 "a viewpoint's detail must be above 0 and at most {}, not {}", most_detail,
                 view.detail);
        if (const double roots =
                extent.around(view.position, view.distance, extent.top_level).count();
            roots > most_roots)
            fail(ErrorCode::too_large,
                 "a distance of {} spans {} chunks of the coarsest level; use a shorter one, or "
                 "more levels",
                 given.distance, roots);
        views.push_back(view);
    }
    return views;
}

double Wish::remoteness_for_split(const ChunkKey& chunk) const {
    double least = HUGE_VAL;
    for (const View& view : views) {
        const double edges = std::max(view.detail / coarseness, std::min(view.detail, 1.0));
        const double range = std::min(edges * chunk.edge(), view.distance);
        least = std::min(least, (distance_to(chunk, view.position) + blur_of(coarseness)) / range);
    }
    return least;
}

double Wish::remoteness_for_root(const ChunkKey& chunk) const {
    double least = HUGE_VAL;
    // The rim comes nearer only once no level is left to drop.
    const double blur = std::max(blur_of(coarseness) - chunk.edge(), 0.0);
    for (const View& view : views)
        least = std::min(least,
                         (distance_to(chunk, view.position) + blur) / std::min(view.distance, 4e9));
    return least;
}

double distance_between(std::span<const Wish::View> some, std::span<const Wish::View> others) {
    if (!std::ranges::equal(some, others, [](const Wish::View& a, const Wish::View& b) {
            return a.distance == b.distance && a.detail == b.detail;
        }))
        return HUGE_VAL;
    double most = 0;
    for (std::size_t view = 0; view < some.size(); ++view)
        most = std::max(most, glm::distance(some[view].position, others[view].position));
    return most;
}

} // namespace isomarch::terrain
