#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <isomarch/mesh.hpp>

#include <vector>

namespace isomarch {

/// A model's triangles, wound so that they enclose what it is meant to: the union of its parts,
/// whichever way each faces, less the inward shells that lie wholly inside.
std::vector<Facet> oriented_facets(const Mesh& model);

} // namespace isomarch
