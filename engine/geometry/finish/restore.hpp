#pragma once

#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

struct Restored {
    /// How far out each part has asked for its walls to go.
    std::vector<double> offsets;
    /// Whether any lacked enough to matter.
    bool were_lacking = false;
};

/// Gives parts their `volumes` back, by moving each wall away from the side that lacks more. It
/// takes no care of the triangles.
Restored restore_volumes(Mesh& mesh, const Walls& walls, const Fans& fans,
                         std::span<const double> volumes);

} // namespace isomarch
