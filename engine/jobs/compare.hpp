#pragma once

#include <isomarch/mesh.hpp>

#include <cstddef>

namespace isomarch::jobs {

/// How many triangles only one of two meshes has.
struct MeshDifference {
    std::size_t only_in_first = 0;
    std::size_t only_in_second = 0;

    bool same() const { return only_in_first == 0 && only_in_second == 0; }
};

/// Triangles match if they have the same positions, normals and winding, however they are numbered.
MeshDifference compare_triangles(const Mesh& first, const Mesh& second);

} // namespace isomarch::jobs
