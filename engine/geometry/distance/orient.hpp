#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <isomarch/mesh.hpp>

#include <vector>

namespace isomarch {

/// A model's triangles, with those turned over that are wound against their neighbours. Two are
/// neighbours if they alone share an edge's vertex numbers, and the winding with more area wins.
std::vector<Facet> oriented_facets(const Mesh& model);

} // namespace isomarch
