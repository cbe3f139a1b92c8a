#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch {

/// Pushes apart vertices that are closer than `gap`, leaving borders alone. Returns a distance that
/// no two vertices are within: `gap`, or less where that failed.
double separate_vertices(Mesh& mesh, double gap);

} // namespace isomarch
