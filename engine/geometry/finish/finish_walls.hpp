#pragma once

#include <isomarch/finish.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// The members are as in FinishResult.
struct Outcome {
    bool stopped_short = false;
    double deviation = 0;
};

/// `finish` for the walls between parts, which have no unused vertices and get no normals.
Outcome finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options);

} // namespace isomarch
