#include <isomarch/camera.hpp>

#include "engine/core/math.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace isomarch {

Camera Camera::framing(const Bounds& bounds, const Double3& direction) {
    const glm::dvec3 center = (to_glm(bounds.lower) + to_glm(bounds.upper)) / 2.0;
    const double radius = glm::distance(center, to_glm(bounds.upper));
    Camera camera;
    const double distance = radius / std::sin(glm::radians(camera.field_of_view) / 2);
    camera.position = to_array(center + distance * glm::normalize(to_glm(direction)));
    camera.target = to_array(center);
    if (direction[0] == 0 && direction[2] == 0)
        camera.up = {0, 0, -1};
    camera.near_distance = (distance - radius) / 2;
    camera.far_distance = (distance + radius) * 2;
    return camera;
}

} // namespace isomarch
