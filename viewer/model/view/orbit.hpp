#pragma once

#include <isomarch/camera.hpp>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace isomarch::viewer {

/// A camera that circles a target. Places on the screen are measured from the middle of the view,
/// rightward and upward, in heights of the view.
class Orbit {
public:
    /// The world axis that points up: 1 or 2.
    int up_axis() const { return up_axis_; }
    void set_up_axis(int axis);
    /// In degrees. At zero the eye is level, on the side of +z if y is up and of -y if z is.
    void set_angles(double yaw, double pitch);

    /// Frames these points, and goes on doing so as the view changes shape, until the next move.
    void fit(std::vector<glm::dvec3> points);
    bool is_fitted() const { return !fitted_.empty(); }
    void set_aspect(double aspect);

    void turn(glm::dvec2 drag);
    void pan(glm::dvec2 drag);
    /// Pans over level ground.
    void slide(glm::dvec2 drag);
    /// Multiplies the distance, and keeps what lies at `cursor` in its place.
    void zoom(double factor, glm::dvec2 cursor);

    const glm::dvec3& target() const { return target_; }
    double distance() const { return distance_; }
    void place(const glm::dvec3& target, double distance);
    /// The world's directions of right, up and toward the eye.
    glm::dmat3 axes() const;
    /// How much of the world the view's height spans at the target.
    double height() const;
    glm::dvec3 ray_direction(glm::dvec2 cursor) const;
    bool is_in_front(const glm::dvec3& point) const;
    /// Where a point in front of the eye is on the screen.
    glm::dvec2 project(const glm::dvec3& point) const;
    /// With a depth range that holds all of `scene`.
    Camera camera(const Bounds& scene) const;

private:
    void refit();

    int up_axis_ = 1;
    glm::dvec2 angles_{};
    glm::dvec3 target_{};
    double distance_ = 3;
    double aspect_ = 1;
    std::vector<glm::dvec3> fitted_;
};

} // namespace isomarch::viewer
