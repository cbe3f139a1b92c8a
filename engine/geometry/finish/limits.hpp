#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch {

/// The lengths that finishing holds a mesh to.
struct Limits {
    /// A typical edge, before any step.
    double edge = 0;
    /// A triangle whose least height is below this is a sliver, whatever its shape.
    double min_height = 0;
    /// How far triangles are kept from each other, so that a file's rounding cannot join them.
    double clearance = 0;
};

/// The mesh must have triangles.
Limits limits_of(const Mesh& mesh);

} // namespace isomarch
