#pragma once

#include "engine/geometry/mesh/topology.hpp"

// The vertices that these join are at the very same place. They leave the others there unused.

namespace isomarch {

/// Keeps normals and marks of creases only if both have them, and no attributes.
void append(Mesh& mesh, const Mesh& more);

void join_all(Mesh& mesh);
void join_borders(Mesh& mesh);
/// Joins those of different components, and collapses one of each two triangles that they then
/// share and run opposite ways.
void join_components(Mesh& mesh);

} // namespace isomarch
