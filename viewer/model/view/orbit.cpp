#include "viewer/model/view/orbit.hpp"

#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace isomarch::viewer {
namespace {

constexpr double degrees_per_height = 260;
constexpr double fit_margin = 1.16;

double height_per_distance() {
    return 2 * std::tan(glm::radians(Camera{}.field_of_view) / 2);
}

} // namespace

void Orbit::set_up_axis(int axis) {
    up_axis_ = axis;
    refit();
}

void Orbit::set_angles(double yaw, double pitch) {
    angles_ = {yaw, std::clamp(pitch, -89.9, 89.9)};
    refit();
}

void Orbit::fit(std::vector<glm::dvec3> points) {
    fitted_ = std::move(points);
    refit();
}

void Orbit::set_aspect(double aspect) {
    if (std::exchange(aspect_, aspect) != aspect)
        refit();
}

void Orbit::refit() {
    if (fitted_.empty())
        return;
    glm::dvec3 lower = fitted_.front();
    glm::dvec3 upper = lower;
    for (const glm::dvec3& point : fitted_) {
        lower = glm::min(lower, point);
        upper = glm::max(upper, point);
    }
    target_ = (lower + upper) / 2.0;
    distance_ = 0;
    const glm::dmat3 to_world = axes();
    for (const glm::dvec3& point : fitted_) {
        const glm::dvec3 seen = (point - target_) * to_world;
        const double span = 2 * fit_margin * std::max(std::abs(seen.x) / aspect_, std::abs(seen.y));
        distance_ = std::max(distance_, seen.z + span / height_per_distance());
    }
}

void Orbit::turn(glm::dvec2 drag) {
    fitted_.clear();
    set_angles(angles_.x - drag.x * degrees_per_height, angles_.y - drag.y * degrees_per_height);
}

void Orbit::pan(glm::dvec2 drag) {
    place(target_ - axes() * glm::dvec3(drag * height(), 0), distance_);
}

void Orbit::slide(glm::dvec2 drag) {
    glm::dvec3 up(0);
    up[up_axis_] = 1;
    const glm::dvec3 right = axes()[0];
    const double foreshortening = std::max(std::abs(axes()[2][up_axis_]), 0.3);
    const glm::dvec3 move = drag.x * right + drag.y / foreshortening * glm::cross(up, right);
    place(target_ - move * height(), distance_);
}

void Orbit::zoom(double factor, glm::dvec2 cursor) {
    pan(cursor * (factor - 1));
    distance_ *= factor;
}

void Orbit::place(const glm::dvec3& target, double distance) {
    fitted_.clear();
    target_ = target;
    distance_ = distance;
}

glm::dmat3 Orbit::axes() const {
    const glm::dvec2 sine = glm::sin(glm::radians(angles_));
    const glm::dvec2 cosine = glm::cos(glm::radians(angles_));
    const glm::dvec3 right(cosine.x, 0, -sine.x);
    const glm::dvec3 back(cosine.y * sine.x, sine.y, cosine.y * cosine.x);
    const glm::dmat3 with_y_up(right, glm::cross(back, right), back);
    return up_axis_ == 1 ? with_y_up : glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) * with_y_up;
}

double Orbit::height() const {
    return distance_ * height_per_distance();
}

glm::dvec3 Orbit::ray_direction(glm::dvec2 cursor) const {
    return glm::normalize(axes() * glm::dvec3(cursor * height_per_distance(), -1));
}

bool Orbit::is_in_front(const glm::dvec3& point) const {
    return glm::dot(point - target_, axes()[2]) < distance_;
}

glm::dvec2 Orbit::project(const glm::dvec3& point) const {
    const glm::dvec3 seen = (point - target_) * axes();
    return glm::dvec2(seen) / ((distance_ - seen.z) * height_per_distance());
}

Camera Orbit::camera(const Bounds& scene) const {
    const glm::dvec3 back = axes()[2];
    const glm::dvec3 eye = target_ + distance_ * back;
    const glm::dvec3 center = (to_glm(scene.lower) + to_glm(scene.upper)) / 2.0;
    const double reach = 1.5 * glm::distance(center, to_glm(scene.upper));
    const double depth = glm::dot(eye - center, back);

    Camera camera{.position = to_array(eye), .target = to_array(target_), .up = {}};
    camera.up[up_axis_] = 1;
    camera.near_distance = std::max(depth - reach, distance_ / 100);
    camera.far_distance = std::max(depth + reach, 2 * camera.near_distance);
    return camera;
}

} // namespace isomarch::viewer
