#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch {

/// From the triangles, weighted by area so that slivers have little say.
std::vector<Float3> vertex_normals(const Mesh& mesh);

} // namespace isomarch
