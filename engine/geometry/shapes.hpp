#pragma once

#include <isomarch/mesh.hpp>

#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <limits>

namespace isomarch {

/// A triangle in space.
struct Facet {
    glm::dvec3 a, b, c;

    /// Points outward, and is twice as long as the area is large.
    glm::dvec3 normal() const { return glm::cross(b - a, c - a); }
    double area() const { return glm::length(normal()) / 2; }
    glm::dvec3 centroid() const { return (a + b + c) / 3.0; }
    /// The signed volume of the tetrahedron with `apex`. A nearby apex keeps the sum accurate.
    double volume_from(const glm::dvec3& apex) const { return glm::dot(a - apex, normal()) / 6; }
};

inline Facet facet_of(const Mesh& mesh, const Triangle& triangle) {
    return {to_glm(mesh.positions[triangle[0]]), to_glm(mesh.positions[triangle[1]]),
            to_glm(mesh.positions[triangle[2]])};
}

/// An axis-aligned box that starts empty.
struct Box {
    glm::dvec3 lower{std::numeric_limits<double>::infinity()};
    glm::dvec3 upper{-std::numeric_limits<double>::infinity()};

    void include(const Box& box) {
        lower = glm::min(lower, box.lower);
        upper = glm::max(upper, box.upper);
    }
    void include(const glm::dvec3& point) { include(Box{point, point}); }
    void include(const Facet& facet) {
        include(facet.a);
        include(facet.b);
        include(facet.c);
    }
};

} // namespace isomarch
