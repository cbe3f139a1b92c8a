#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch {

/// The distance between the two nearest vertices, or `most` if that is less.
double least_vertex_gap(const Mesh& mesh, double most);

} // namespace isomarch
