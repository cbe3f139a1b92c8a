#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

namespace isomarch {

/// Where triangles pass through each other, moves their vertices a little until they do not. No
/// triangle gets lower than `min_height` by that. Returns how many pairs still cross.
std::size_t untangle(Mesh& mesh, double min_height, const Progress& progress);

} // namespace isomarch
