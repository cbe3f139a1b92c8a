#pragma once

#include "engine/geometry/simplify/history.hpp"

namespace isomarch {

/// Undoes the collapses that have brought triangles too near each other, or the surface beyond its
/// tolerance. There is a history for each block.
void undo_harm(Pass& pass, std::vector<History>& histories);

} // namespace isomarch
