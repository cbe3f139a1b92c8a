#pragma once

#include "engine/geometry/search/bvh.hpp"

#include <vector>

// How far surfaces are from each other, over all of their points and not just their vertices.

namespace isomarch {

/// A patch this small, as a share of the limit, is not divided any further.
inline constexpr double finest_patch = 1.0 / 128;

/// The least limit that may be asked of a mesh. Below it, rounding would keep patches from
/// shrinking.
double least_limit(const Mesh& mesh);

struct Stray {
    glm::dvec3 point;
    /// At least the point's distance, and more than the limit.
    double distance;
};

/// Empty if all of `facet` is within `limit` of `surface`. Otherwise it has a point that is beyond,
/// which ends the search, or the middle of each of the finest patches that might be. `hint` is
/// null, or a triangle of the surface to try first, and becomes one for a facet nearby.
std::vector<Stray> strays_of(const Facet& facet, const Bvh& surface, double limit,
                             const Facet*& hint);

/// A distance that no point of either surface is further than from the other. It is within 3% of
/// the least such, or is `floor`, which must be at least `least_limit`. `known` is another such
/// distance.
double deviation_between(const Bvh& one, const Bvh& other, double floor, double known);

} // namespace isomarch
