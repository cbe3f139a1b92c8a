#pragma once

#include <isomarch/finish.hpp>

#include "engine/geometry/mesh/walls.hpp"

namespace isomarch {

/// The members are as in LabelMeshes.
struct Outcome {
    bool stopped_short = false;
    double deviation = 0;
};

/// `finish` for the walls between parts, which have no unused vertices and get no normals.
Outcome finish_walls(Mesh& mesh, Walls& walls, const FinishOptions& options);

/// Weighted by area, so that slivers have little say.
std::vector<Float3> vertex_normals(const Mesh& mesh);

} // namespace isomarch
