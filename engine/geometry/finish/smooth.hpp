#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include "engine/geometry/finish/limits.hpp"
#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// After Taubin, "A Signal Processing Approach to Fair Surface Design" (1995), but with two factors
/// of equal size, so that no frequency grows. What a closed shell loses by that is given back.
/// The mesh must have no unused vertices. `walls` is null for a plain mesh.
void smooth(Mesh& mesh, const Walls* walls, int steps, const Limits& limits,
            const Progress& progress);

} // namespace isomarch
