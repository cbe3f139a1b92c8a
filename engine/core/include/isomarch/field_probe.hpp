#pragma once

#include <isomarch/grid.hpp>

#include <functional>
#include <span>
#include <vector>

namespace isomarch {

/// A field at one point, in world space.
struct FieldPoint {
    double value = 0;
    Double3 gradient{};
};

/// Gives a field at any points, one result for each. `step` is that of the grid whose mesh is being
/// worked on; a gradient from differences should take them over far less.
using FieldProbe =
    std::function<std::vector<FieldPoint>(std::span<const Double3> points, double step)>;

} // namespace isomarch
