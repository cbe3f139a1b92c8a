#include "engine/geometry/search/bvh.hpp"

#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace isomarch {

std::optional<double> segment_hit(const Facet& facet, const glm::dvec3& from,
                                  const glm::dvec3& to) {
    // Two triangles compute the same product for the side that they share, so no segment slips by.
    const glm::dvec3 way = to - from;
    const Facet seen{facet.a - from, facet.b - from, facet.c - from};
    const auto [least, most] = std::minmax({glm::dot(way, glm::cross(seen.a, seen.b)),
                                            glm::dot(way, glm::cross(seen.b, seen.c)),
                                            glm::dot(way, glm::cross(seen.c, seen.a))});
    if (least < 0 && most > 0)
        return std::nullopt;
    const glm::dvec3 normal = facet.normal();
    const double fraction = glm::dot(seen.a, normal) / glm::dot(way, normal);
    return fraction >= 0 && fraction <= 1 ? std::optional(fraction) : std::nullopt;
}

std::vector<Facet> facets_of(const Mesh& mesh) {
    const auto left = indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
        return !is_collapsed(mesh.triangles[triangle]);
    });
    return tabulated(left.size(), [&](std::size_t index) {
        return facet_of(mesh.positions, mesh.triangles[left[index]]);
    });
}

glm::dvec3 nearest_point(const Facet& facet, const glm::dvec3& point) {
    const glm::dvec3 normal = facet.normal();
    std::optional<glm::dvec3> best;
    const auto try_side = [&](const glm::dvec3& from, const glm::dvec3& to) {
        const glm::dvec3 side = to - from;
        if (glm::dot(glm::cross(side, point - from), normal) > 0)
            return;
        const double along = glm::dot(point - from, side);
        const glm::dvec3 foot =
            along > 0 ? from + side * std::min(along / square_length(side), 1.0) : from;
        if (!best || square_length(foot - point) < square_length(*best - point))
            best = foot;
    };
    try_side(facet.a, facet.b);
    try_side(facet.b, facet.c);
    try_side(facet.c, facet.a);
    return best ? *best
                : point - normal * (glm::dot(point - facet.a, normal) / square_length(normal));
}

Bvh::Bvh(const std::vector<Facet>& facets)
    : tree_(numbers_below(facets.size()),
            [&](std::uint32_t number) { return box_around(facets[number]); }, {.leaf_size = 5}),
      facets_(tabulated(facets.size(),
                        [&](std::size_t index) { return facets[tree_.numbers()[index]]; })) {}

Bvh::Nearest Bvh::nearest(const glm::dvec3& point, double limit) const {
    Nearest best{point, limit * limit, nullptr};
    approach(0, point, false, best);
    best.distance = best.facet != nullptr ? std::sqrt(best.distance) : limit;
    return best;
}

const Facet* Bvh::any_within(const glm::dvec3& point, double limit, const Facet* hint) const {
    if (hint != nullptr && is_within(*hint, point, limit))
        return hint;
    Nearest best{point, limit * limit, nullptr};
    approach(0, point, true, best);
    return best.facet;
}

void Bvh::approach(std::size_t node, const glm::dvec3& point, bool takes_any, Nearest& best) const {
    const std::size_t child = tree_.nodes()[node].child;
    if (child == 0) {
        for (const Facet& facet : facets(node)) {
            if (box_around(facet).square_distance(point) >= best.distance)
                continue;
            const glm::dvec3 foot = nearest_point(facet, point);
            if (const double square = square_length(foot - point); square < best.distance)
                best = {foot, takes_any ? 0 : square, &facet};
        }
        return;
    }
    std::pair nearer{box(child).square_distance(point), child};
    std::pair farther{box(child + 1).square_distance(point), child + 1};
    if (farther.first < nearer.first)
        std::swap(nearer, farther);
    for (const auto& [square, next] : {nearer, farther})
        if (square < best.distance)
            approach(next, point, takes_any, best);
}

std::vector<double> Bvh::hits(const glm::dvec3& from, const glm::dvec3& to,
                              const std::function<bool(const Facet&)>& count) const {
    const Box reach{glm::min(from, to), glm::max(from, to)};
    // The box around a long, slanting segment holds far more than the segment passes.
    const auto is_passed = [&](const Box& own) {
        const glm::dvec3 way = to - from;
        const glm::dvec3 half = own.extent() * (0.5 + 1e-6);
        const glm::dvec3 off = glm::abs(glm::cross(way, own.center() - from));
        const glm::dvec3 run = glm::abs(way);
        return off.x <= run.y * half.z + run.z * half.y &&
               off.y <= run.z * half.x + run.x * half.z && off.z <= run.x * half.y + run.y * half.x;
    };
    std::vector<double> fractions;
    walk([&](std::size_t node) { return box(node).meets(reach) && is_passed(box(node)); },
         [&](const Facet& facet) {
             if (const std::optional fraction = segment_hit(facet, from, to);
                 fraction && (!count || count(facet)))
                 fractions.push_back(*fraction);
         });
    std::ranges::sort(fractions);
    return fractions;
}

} // namespace isomarch
