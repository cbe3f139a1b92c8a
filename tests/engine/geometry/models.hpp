#pragma once

#include <isomarch/mesh.hpp>

namespace isomarch::test {

/// Twelve triangles, two for each face in the order -x, +x, -y, +y, -z, +z.
Mesh box(const Double3& lower, const Double3& upper);

/// Round the z axis, in `segments` rings of `segments` quads, ring after ring.
Mesh torus(double radius, double thickness, std::uint32_t segments);

Mesh inside_out(Mesh mesh);

/// Both meshes in one, with no vertex shared.
Mesh joined(Mesh first, const Mesh& second);

} // namespace isomarch::test
