#pragma once

#include <isomarch/finish.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// `finish` for the walls between parts, which have no unused vertices and get no normals. Returns
/// whether simplifying stopped short.
bool finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options);

/// Weighted by area, so that slivers have little say.
std::vector<Float3> vertex_normals(const Mesh& mesh);

} // namespace isomarch
