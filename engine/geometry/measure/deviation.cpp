#include "engine/geometry/measure/deviation.hpp"

#include "engine/geometry/parallel.hpp"

#include <utility>

// The distance from one triangle is convex, so a patch is near a surface if all its corners are
// near the same triangle. A facet is cut into such patches along the triangles' sides.

namespace isomarch {
namespace {

/// A convex polygon.
using Polygon = std::vector<glm::dvec3>;

/// Leaves in `patch` what is behind the plane, and returns what is in front.
Polygon cut_off(Polygon& patch, const glm::dvec3& through, const glm::dvec3& normal) {
    const auto is_in_front = [&](const glm::dvec3& at) {
        return glm::dot(at - through, normal) > 0;
    };
    if (std::ranges::none_of(patch, is_in_front))
        return {};
    Polygon behind;
    Polygon in_front;
    behind.reserve(patch.size() + 1);
    in_front.reserve(patch.size() + 1);
    for (std::size_t index = 0; index < patch.size(); ++index) {
        const glm::dvec3& from = patch[index];
        const glm::dvec3& to = patch[(index + 1) % patch.size()];
        const double height = glm::dot(from - through, normal);
        const double next_height = glm::dot(to - through, normal);
        (height > 0 ? in_front : behind).push_back(from);
        if ((height > 0) != (next_height > 0))
            in_front.push_back(
                behind.emplace_back(from + (to - from) * (height / (height - next_height))));
    }
    patch = std::move(behind);
    return in_front;
}

glm::dvec3 middle_of(const Polygon& patch) {
    glm::dvec3 sum(0);
    for (const glm::dvec3& corner : patch)
        sum += corner - patch[0];
    return patch[0] + sum / double(patch.size());
}

class StraySearch {
public:
    StraySearch(const Bvh& surface, double limit, const Facet*& hint)
        : surface_(surface), limit_(limit), hint_(hint) {}

    std::vector<Stray> run(const Facet& facet) && {
        for (patches_ = {{facet.a, facet.b, facet.c}}; !patches_.empty();) {
            Polygon patch = std::move(patches_.back());
            patches_.pop_back();
            if (!settle(patch))
                break;
        }
        return std::move(strays_);
    }

private:
    const glm::dvec3* far_corner(const Polygon& patch, const Facet& facet) const {
        const auto far = std::ranges::find_if(
            patch, [&](const glm::dvec3& corner) { return !is_within(facet, corner, limit_); });
        return far == patch.end() ? nullptr : &*far;
    }

    /// Notes a point that is beyond the limit.
    Bvh::Nearest nearest(const glm::dvec3& point) {
        const Bvh::Nearest found = surface_.nearest(point, limit_);
        if (found.facet == nullptr)
            strays_ = {{point, std::max(surface_.nearest(point).distance, limit_)}};
        return found;
    }

    /// Puts aside what is more than `margin` beyond the facet's sides, if `middle` is not.
    void trim(Polygon& patch, const glm::dvec3& middle, const Facet& facet, double margin) {
        for (const auto& [from, to] :
             {std::pair(facet.a, facet.b), {facet.b, facet.c}, {facet.c, facet.a}}) {
            const glm::dvec3 outward = glm::normalize(glm::cross(to - from, facet.normal()));
            if (glm::dot(middle - from, outward) < margin / 2)
                if (Polygon rest = cut_off(patch, from + margin * outward, outward); !rest.empty())
                    patches_.push_back(std::move(rest));
        }
    }

    /// Returns false if a point is beyond the limit.
    bool settle(Polygon& patch) {
        const glm::dvec3 middle = middle_of(patch);
        const auto [foot, distance, facet] = nearest(middle);
        if (facet == nullptr)
            return false;
        hint_ = facet;
        if (far_corner(patch, *facet) == nullptr)
            return true;
        const glm::dvec3 reach =
            std::ranges::max(patch, {},
                             [&](const auto& at) { return square_length(at - middle); }) -
            middle;
        if (glm::length(reach) < finest_patch * limit_) {
            strays_.push_back({middle, distance + glm::length(reach)});
            return true;
        }

        const double slack = std::sqrt(limit_ * limit_ - distance * distance);
        trim(patch, middle, *facet, std::max(slack / 4, finest_patch * limit_));
        const glm::dvec3* const corner = far_corner(patch, *facet);
        if (corner == nullptr)
            return true;
        if (nearest(*corner).facet == nullptr)
            return false;
        // The corner is near another triangle.
        Polygon half = cut_off(patch, middle, reach);
        for (Polygon* piece : {&half, &patch})
            if (!piece->empty())
                patches_.push_back(std::move(*piece));
        return true;
    }

    const Bvh& surface_;
    double limit_;
    const Facet*& hint_;
    std::vector<Polygon> patches_;
    std::vector<Stray> strays_;
};

} // namespace

double least_limit(const Mesh& mesh) {
    double largest = 0;
    for (const auto& [x, y, z] : mesh.positions)
        largest = std::max({largest, std::abs(x), std::abs(y), std::abs(z)});
    return 64 * std::numeric_limits<double>::epsilon() * largest / finest_patch;
}

std::vector<Stray> strays_of(const Facet& facet, const Bvh& surface, double limit,
                             const Facet*& hint) {
    if (hint != nullptr && is_within(*hint, facet.a, limit) && is_within(*hint, facet.b, limit) &&
        is_within(*hint, facet.c, limit))
        return {};
    return StraySearch(surface, limit, hint).run(facet);
}

double deviation_between(const Bvh& one, const Bvh& other, double floor, double known) {
    // A few facets first, since the higher the bound, the sooner the rest are shown to be within
    // it.
    double bound = floor;
    for (const std::size_t stride : {251, 13, 1})
        for (const auto& way : {std::pair(&one, &other), {&other, &one}}) {
            const std::span facets = way.first->facets(0);
            const auto bound_of = [&](std::size_t index, const Facet*& hint) {
                double own = bound;
                for (std::vector<Stray> strays;
                     own < known &&
                     !(strays = strays_of(facets[index * stride], *way.second, own, hint)).empty();)
                    own = 1.02 * std::max(own, strays.front().distance);
                return own;
            };
            bound = std::ranges::max(
                tabulated_with<const Facet*>(pieces_covering(facets.size(), stride), bound_of));
        }
    return std::min(bound, known);
}

} // namespace isomarch
