#include "engine/geometry/search/solid.hpp"

#include "engine/geometry/parallel.hpp"

#include <glm/matrix.hpp>

#include <array>
#include <numbers>

namespace isomarch {
namespace {

struct Accuracy {
    /// How many of its radii away a cluster counts as far.
    double far_radii;
    /// Well above the largest error seen.
    double error;
};

/// A rough sum settles all points but those near the surface that spans a hole, where a small error
/// would move that surface a long way.
constexpr std::array<Accuracy, 3> accuracies{{{1.5, 0.2}, {3, 0.04}, {8, 0}}};

/// Most triangles look small, and for them a series is right to 1e-6 and far faster.
double arctangent(double y, double x) {
    if (4 * std::abs(y) >= x)
        return std::atan2(y, x);
    const double ratio = y / x;
    const double square = ratio * ratio;
    return ratio * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7))));
}

/// Van Oosterom and Strackee's formula.
double solid_angle(const Facet& facet, const glm::dvec3& point) {
    const glm::dvec3 a = facet.a - point;
    const glm::dvec3 b = facet.b - point;
    const glm::dvec3 c = facet.c - point;
    const double to_a = glm::length(a);
    const double to_b = glm::length(b);
    const double to_c = glm::length(c);
    return 2 * arctangent(glm::dot(a, glm::cross(b, c)),
                          to_a * to_b * to_c + glm::dot(a, b) * to_c + glm::dot(b, c) * to_a +
                              glm::dot(c, a) * to_b);
}

} // namespace

Solid::Solid(const std::vector<Facet>& facets) : bvh_(facets), clusters_(bvh_.node_count()) {
    for_each_index(clusters_.size(),
                   [&](std::size_t node) { clusters_[node] = cluster_of(bvh_.facets(node)); });
}

Solid::Cluster Solid::cluster_of(std::span<const Facet> facets) {
    Cluster cluster;
    for (const Facet& facet : facets)
        cluster.center += facet.centroid() / double(facets.size());
    for (const Facet& facet : facets) {
        const glm::dvec3 normal = facet.normal() / 2.0;
        cluster.normal += normal;
        cluster.moment += glm::outerProduct(facet.centroid() - cluster.center, normal);
        for (const glm::dvec3& corner : {facet.a, facet.b, facet.c})
            cluster.square_radius =
                std::max(cluster.square_radius, square_length(corner - cluster.center));
    }
    return cluster;
}

double Solid::winding_number(const glm::dvec3& point, double far_radii) const {
    double angle = 0;
    bvh_.walk(
        [&](std::size_t node) {
            const auto& [center, square_radius, normal, moment] = clusters_[node];
            const glm::dvec3 way = center - point;
            const double square = square_length(way);
            if (square <= far_radii * far_radii * square_radius)
                return true;
            const double trace = moment[0][0] + moment[1][1] + moment[2][2];
            angle += ((glm::dot(way, normal) + trace) * square - 3 * glm::dot(way, moment * way)) /
                     (square * square * std::sqrt(square));
            return false;
        },
        [&](const Facet& facet) { angle += solid_angle(facet, point); });
    return angle / (4 * std::numbers::pi);
}

double Solid::insideness(const glm::dvec3& point) const {
    if (bvh_.box().square_distance(point) > 0)
        return -0.5;
    double excess = 0;
    for (const auto& [far_radii, error] : accuracies) {
        excess = std::abs(winding_number(point, far_radii)) - 0.5;
        if (std::abs(excess) > error)
            break;
    }
    return excess;
}

} // namespace isomarch
