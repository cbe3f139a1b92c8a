#pragma once

#include "engine/cpu/signs.hpp"

#include <array>
#include <span>

namespace isomarch::cpu {

/// What a row adds to the mesh or, after the prefix sum, where that starts. A row's vertices are
/// those of its edges along x, then along y, then along z.
struct RowTally {
    std::array<std::uint32_t, 3> vertices{};
    std::uint32_t triangles = 0;
};

/// Fills in the tallies of `rows`. `tallies` has one for every row.
void count(const Signs& signs, Rows rows, std::span<RowTally> tallies);

/// Turns counts into starts. Throws if the totals do not fit 32 bits.
void prefix_sum(std::span<RowTally> tallies);

} // namespace isomarch::cpu
