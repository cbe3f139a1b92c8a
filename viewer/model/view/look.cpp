#include "viewer/model/view/look.hpp"

#include <cmath>

namespace isomarch::viewer {

double Section::position(const Bounds& bounds) const {
    return std::lerp(bounds.lower[axis], bounds.upper[axis], share);
}

Style Look::style(const Bounds& bounds, int up_axis) const {
    Style style{.coloring = coloring,
                .color = color,
                .strata_height = bounds.upper[up_axis] - bounds.lower[up_axis],
                .faceted = faceted,
                .wireframe = wireframe,
                .normal_steps = normals ? 1.5 : 0};
    if (section.cuts) {
        Plane plane{.point = bounds.lower, .normal = {}};
        plane.point[section.axis] = section.position(bounds);
        plane.normal[section.axis] = section.flipped ? -1 : 1;
        style.clip = plane;
    }
    return style;
}

} // namespace isomarch::viewer
