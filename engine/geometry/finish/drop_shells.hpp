#pragma once

#include <isomarch/finish.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// Takes the steps that drop shells. The mesh must have no unused vertices.
void drop_shells(Mesh& mesh, const FinishOptions& options);
/// The same for each part. One keeps a cavity that another part lines, or the two would overlap.
void drop_shells(Mesh& mesh, Walls& walls, const FinishOptions& options);

} // namespace isomarch
