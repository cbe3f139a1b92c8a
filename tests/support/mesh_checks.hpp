#pragma once

#include <isomarch/mesh.hpp>

#include <string>

namespace isomarch::test {

struct Tolerance {
    /// In grid steps. The default allows a fraction to round the other way.
    double position = 1.001 / 1024;
    double normal = 0.02;
};

inline constexpr Tolerance to_the_bit{0, 0};

/// How two meshes of a grid differ, whatever the order of vertices and triangles; empty if not.
std::string difference(const Mesh& found, const Mesh& expected, const Affine& to_world = {},
                       Tolerance tolerance = {});

/// Why a mesh is not an oriented manifold with distinct vertices and unit normals, or not closed if
/// it must be; empty if it is sound.
std::string defect(const Mesh& mesh, bool must_be_closed);

/// Puts meshes together, and joins the vertices that agree in both position and normal.
Mesh join(const std::vector<Mesh>& parts);

} // namespace isomarch::test
