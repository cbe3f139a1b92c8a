#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/volume.hpp>

namespace isomarch::test {

/// The mesh rules, followed as plainly as possible: cell by cell, in doubles. It shares only the
/// case table with the real meshers.
Mesh reference_mesh(const Volume& volume, double level, Side inside = Side::above,
                    bool cap = false);

/// The same without the triangles of the cells that have a NaN corner, and their own vertices. The
/// volume's affine must be the identity.
Mesh reference_mesh_with_gaps(const Volume& volume, double level, Side inside, bool cap);

} // namespace isomarch::test
