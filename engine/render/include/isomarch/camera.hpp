#pragma once

#include <isomarch/grid.hpp>

namespace isomarch {

/// A perspective camera in world space. With the viewport's aspect ratio it gives the picture and
/// the depths of glm::lookAt and glm::perspective, so a host can draw into the same scene.
struct Camera {
    Double3 position{0, 0, 3};
    Double3 target{};
    Double3 up{0, 1, 0};
    /// From the bottom of the viewport to its top, in degrees.
    double field_of_view = 35;
    double near_distance = 0.1;
    double far_distance = 1000;

    /// Sees all of `bounds` in a viewport at least as wide as tall, from the side `direction`.
    static Camera framing(const Bounds& bounds, const Double3& direction = {0.6, 0.45, 1});

    bool operator==(const Camera&) const = default;
};

} // namespace isomarch
