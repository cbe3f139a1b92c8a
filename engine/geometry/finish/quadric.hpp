#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/vec3.hpp>

namespace isomarch {

/// A sum of squared distances from planes and points, as a function of position:
/// x'Ax - 2b'x + c, with A symmetric.
class Quadric {
public:
    Quadric() = default;

    /// The distance from a plane, weighted by the length of `normal`, and a little of the distance
    /// from `point` on it. That little keeps the minimum unique, and triangles even where the
    /// surface is flat.
    Quadric(const glm::dvec3& point, const glm::dvec3& normal) {
        constexpr double point_share = 1e-4;
        const double weight = glm::length(normal);
        if (weight == 0)
            return;
        diagonal_ = normal * normal / weight + point_share * weight;
        mixed_ = glm::dvec3(normal.y * normal.z, normal.z * normal.x, normal.x * normal.y) / weight;
        b_ = a() * point;
        c_ = glm::dot(point, b_);
    }

    Quadric& operator+=(const Quadric& other) {
        diagonal_ += other.diagonal_;
        mixed_ += other.mixed_;
        b_ += other.b_;
        c_ += other.c_;
        return *this;
    }

    double error(const glm::dvec3& x) const { return glm::dot(x, a() * x - 2.0 * b_) + c_; }
    /// NaN if the sum is empty.
    glm::dvec3 minimum() const { return glm::inverse(a()) * b_; }

private:
    glm::dmat3 a() const {
        return {{diagonal_.x, mixed_.z, mixed_.y},
                {mixed_.z, diagonal_.y, mixed_.x},
                {mixed_.y, mixed_.x, diagonal_.z}};
    }

    glm::dvec3 diagonal_{0};
    glm::dvec3 mixed_{0};
    glm::dvec3 b_{0};
    double c_ = 0;
};

} // namespace isomarch
