#pragma once

#include "engine/cpu/count.hpp"

#include <isomarch/mesh.hpp>

namespace isomarch::cpu {

/// What stands in place of a triangle that is to go.
inline constexpr Triangle skipped_triangle{};

/// Overwrites the triangles of those cells in `rows` that have a NaN corner. Numbering the vertices
/// along a row takes every cut cell, so cells cannot be left out any earlier.
void mark_skipped(const Signs& signs, std::span<const RowTally> starts, Rows rows,
                  const Volume& volume, std::span<Triangle> triangles);

} // namespace isomarch::cpu
