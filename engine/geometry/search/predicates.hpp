#pragma once

#include "engine/geometry/mesh/shapes.hpp"

// Signs that rounding never gets wrong, short of overflow or underflow.

namespace isomarch {

/// 1 if `point` is in front of the facet's plane, -1 if it is behind, and 0 if it is in it.
int side_of(const Facet& facet, const glm::dvec3& point);

/// The sign of one component of the facet's normal: how its corners turn, seen down that axis.
int turn_of(const Facet& facet, int axis);

inline bool has_area(const Facet& facet) {
    return turn_of(facet, 0) != 0 || turn_of(facet, 1) != 0 || turn_of(facet, 2) != 0;
}

} // namespace isomarch
