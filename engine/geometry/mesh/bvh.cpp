#include "engine/geometry/mesh/bvh.hpp"

#include "compute/base/pieces.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace isomarch {
namespace {

constexpr std::size_t facets_per_leaf = 4;
constexpr std::size_t facets_per_task = 4096;

int widest_axis(std::span<const Facet> facets) {
    Box centers;
    for (const Facet& facet : facets)
        centers.include(facet.a + facet.b + facet.c);
    const Double3 extent = to_array(centers.extent());
    return int(std::ranges::max_element(extent) - extent.begin());
}

/// Replaces `best` if the facet, which may have no area, has a point nearer to `point`.
void approach_facet(const Facet& facet, const glm::dvec3& point, glm::dvec3& best,
                    double& best_square) {
    const glm::dvec3 normal = facet.normal();
    const double height = glm::dot(point - facet.a, normal);
    if (height * height > best_square * square_length(normal))
        return;

    const auto offer = [&](const glm::dvec3& candidate) {
        if (const double square = square_length(candidate - point); square < best_square) {
            best = candidate;
            best_square = square;
        }
    };
    bool over_face = true;
    const auto try_side = [&](const glm::dvec3& from, const glm::dvec3& to) {
        const glm::dvec3 side = to - from;
        if (glm::dot(glm::cross(side, point - from), normal) > 0)
            return;
        over_face = false;
        const double along = glm::dot(point - from, side);
        offer(along > 0 ? from + side * std::min(along / square_length(side), 1.0) : from);
    };
    try_side(facet.a, facet.b);
    try_side(facet.b, facet.c);
    try_side(facet.c, facet.a);
    if (over_face)
        offer(point - normal * (height / square_length(normal)));
}

std::optional<double> hit(const Facet& facet, const glm::dvec3& from, const glm::dvec3& to) {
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

} // namespace

Bvh::Bvh(std::vector<Facet> facets)
    : facets_(std::move(facets)),
      nodes_(2 * std::bit_ceil(pieces_covering(facets_.size(), facets_per_leaf)) - 1) {
    build(0, 0, facets_.size());
}

void Bvh::build(std::size_t node, std::size_t first, std::size_t count) {
    nodes_[node] = {.box = {}, .first = first, .count = count};
    Box& box = nodes_[node].box;
    const std::span own = std::span(facets_).subspan(first, count);
    if (is_leaf(node)) {
        for (const Facet& facet : own)
            box.include(facet);
        return;
    }

    const std::size_t half = count / 2;
    std::ranges::nth_element(own, own.begin() + std::ptrdiff_t(half), {},
                             [axis = widest_axis(own)](const Facet& facet) {
                                 return facet.a[axis] + facet.b[axis] + facet.c[axis];
                             });
    const auto build_left = [&] { build(2 * node + 1, first, half); };
    const auto build_right = [&] { build(2 * node + 2, first + half, count - half); };
    if (count > facets_per_task) {
        tbb::parallel_invoke(build_left, build_right);
    } else {
        build_left();
        build_right();
    }
    box.include(nodes_[2 * node + 1].box);
    box.include(nodes_[2 * node + 2].box);
}

Bvh::Nearest Bvh::nearest(const glm::dvec3& point, double limit) const {
    glm::dvec3 best = point;
    double best_square = limit * limit;
    approach(0, point, best, best_square);
    return {best, best_square < limit * limit ? std::sqrt(best_square) : limit};
}

void Bvh::approach(std::size_t node, const glm::dvec3& point, glm::dvec3& best,
                   double& best_square) const {
    if (is_leaf(node)) {
        for (const Facet& facet : facets(node))
            approach_facet(facet, point, best, best_square);
        return;
    }
    std::pair nearer{box(2 * node + 1).square_distance(point), 2 * node + 1};
    std::pair farther{box(2 * node + 2).square_distance(point), 2 * node + 2};
    if (farther.first < nearer.first)
        std::swap(nearer, farther);
    for (const auto& [square, child] : {nearer, farther})
        if (square < best_square)
            approach(child, point, best, best_square);
}

std::vector<double> Bvh::hits(const glm::dvec3& from, const glm::dvec3& to) const {
    const Box reach{glm::min(from, to), glm::max(from, to)};
    std::vector<double> fractions;
    walk([&](std::size_t node) { return !box(node).clipped(reach).empty(); },
         [&](const Facet& facet) {
             if (const std::optional fraction = hit(facet, from, to))
                 fractions.push_back(*fraction);
         });
    std::ranges::sort(fractions);
    return fractions;
}

} // namespace isomarch
