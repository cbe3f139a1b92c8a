#pragma once

#include "engine/geometry/search/bvh.hpp"

#include <vector>

namespace isomarch {

/// The space that any set of triangles encloses: where its generalised winding number exceeds 1/2
/// in magnitude, within the box around them. After Barill et al., "Fast Winding Numbers for Soups
/// and Clouds" (2018).
class Solid {
public:
    explicit Solid(const std::vector<Facet>& facets);

    const Bvh& facets() const { return bvh_; }
    /// The winding number's magnitude less 1/2. It jumps at triangles and is smooth across holes.
    double insideness(const glm::dvec3& point) const;
    bool contains(const glm::dvec3& point) const { return insideness(point) > 0; }
    /// With its sign, to about 0.04 by default. Clusters this many of their radii away count as
    /// far.
    double winding_number(const glm::dvec3& point, double far_radii = 3) const;

private:
    /// A node's triangles seen from afar: two terms of a Taylor series about their centre.
    struct Cluster {
        glm::dvec3 center{0};
        double square_radius = 0;
        glm::dvec3 normal{0};
        glm::dmat3 moment{0};
    };

    static Cluster cluster_of(std::span<const Facet> facets);

    Bvh bvh_;
    std::vector<Cluster> clusters_;
};

} // namespace isomarch
