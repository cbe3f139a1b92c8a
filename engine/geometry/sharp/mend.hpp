#pragma once

#include "engine/geometry/sharp/features.hpp"

namespace isomarch {

/// Cutting leaves slivers, and pieces that face the wrong way where points on an edge are out of
/// order or beyond its corner. This collapses those, each time into a vertex that is on the same
/// faces, so that nothing moves. Vertices that are `spared` or on a border stay.
void mend_cuts(CutMesh& cut, const std::vector<SurfacePoint>& points,
               const std::vector<bool>& spared, double step);

} // namespace isomarch
