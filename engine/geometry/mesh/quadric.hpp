#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <utility>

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
        const glm::dvec3 unit = normal * (1 / weight);
        diagonal_ = normal * unit + point_share * weight;
        mixed_ = glm::dvec3(normal.y * unit.z, normal.z * unit.x, normal.x * unit.y);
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

    Quadric& operator-=(const Quadric& other) {
        diagonal_ -= other.diagonal_;
        mixed_ -= other.mixed_;
        b_ -= other.b_;
        c_ -= other.c_;
        return *this;
    }

    double error(const glm::dvec3& x) const { return glm::dot(x, a() * x - 2.0 * b_) + c_; }

    /// The place and the error there. NaN if the sum is empty.
    std::pair<glm::dvec3, double> minimum() const {
        const glm::dvec3& d = diagonal_;
        const glm::dvec3& m = mixed_;
        const glm::dmat3 adjugate =
            symmetric({d.y * d.z - m.x * m.x, d.z * d.x - m.y * m.y, d.x * d.y - m.z * m.z},
                      {m.y * m.z - d.x * m.x, m.z * m.x - d.y * m.y, m.x * m.y - d.z * m.z});
        const glm::dvec3 place = adjugate * b_ * (1 / glm::dot(a()[0], adjugate[0]));
        // The short form, c - b'x, would magnify the rounding of the place.
        return {place, error(place)};
    }

private:
    static glm::dmat3 symmetric(const glm::dvec3& diagonal, const glm::dvec3& mixed) {
        return {{diagonal.x, mixed.z, mixed.y},
                {mixed.z, diagonal.y, mixed.x},
                {mixed.y, mixed.x, diagonal.z}};
    }
    glm::dmat3 a() const { return symmetric(diagonal_, mixed_); }

    glm::dvec3 diagonal_{0};
    glm::dvec3 mixed_{0};
    glm::dvec3 b_{0};
    double c_ = 0;
};

} // namespace isomarch
