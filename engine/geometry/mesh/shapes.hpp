#pragma once

#include <isomarch/mesh.hpp>

#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace isomarch {

inline double square_length(const glm::dvec3& v) {
    return glm::dot(v, v);
}

/// A triangle in space.
struct Facet {
    glm::dvec3 a, b, c;

    bool operator==(const Facet&) const = default;

    /// Points outward, and is twice as long as the area is large.
    glm::dvec3 normal() const { return glm::cross(b - a, c - a); }
    double area() const { return glm::length(normal()) / 2; }
    glm::dvec3 centroid() const { return (a + b + c) / 3.0; }
    double square_longest_side() const {
        return std::max(std::max(square_length(b - a), square_length(c - b)), square_length(a - c));
    }
    double longest_side() const { return std::sqrt(square_longest_side()); }
    double least_height() const {
        return std::sqrt(square_length(normal()) / square_longest_side());
    }
    /// The signed volume of the tetrahedron with `apex`. A nearby apex keeps the sum accurate.
    double volume_from(const glm::dvec3& apex) const { return glm::dot(a - apex, normal()) / 6; }
};

inline Facet facet_of(const std::vector<Double3>& positions, const Triangle& triangle) {
    return {to_glm(positions[triangle[0]]), to_glm(positions[triangle[1]]),
            to_glm(positions[triangle[2]])};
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

    glm::dvec3 center() const { return (lower + upper) / 2.0; }
    glm::dvec3 extent() const { return upper - lower; }
    double longest_side() const { return std::max({extent().x, extent().y, extent().z}); }
    Box grown(double margin) const { return {lower - margin, upper + margin}; }
    Box clipped(const Box& box) const {
        return {glm::max(lower, box.lower), glm::min(upper, box.upper)};
    }
    bool empty() const { return lower.x > upper.x || lower.y > upper.y || lower.z > upper.z; }
    /// One comparison, since six would each be mispredicted.
    bool meets(const Box& box) const {
        const glm::dvec3 gap = glm::max(lower - box.upper, box.lower - upper);
        return std::max(std::max(gap.x, gap.y), gap.z) <= 0;
    }
    double square_distance(const glm::dvec3& point) const {
        return square_length(glm::clamp(point, lower, upper) - point);
    }
    Bounds bounds() const { return {to_array(lower), to_array(upper)}; }
};

inline Box box_around(const Facet& facet) {
    return {glm::min(glm::min(facet.a, facet.b), facet.c),
            glm::max(glm::max(facet.a, facet.b), facet.c)};
}

} // namespace isomarch
