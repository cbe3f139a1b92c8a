#pragma once

#include "engine/cpu/count.hpp"

#include <isomarch/mesh.hpp>

namespace isomarch::cpu {

/// Writes the triangles of `rows` to their places among all `triangles`.
void write_triangles(const Signs& signs, std::span<const RowTally> starts, Rows rows, bool mirrored,
                     std::span<Triangle> triangles);

} // namespace isomarch::cpu
