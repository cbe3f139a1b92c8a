#pragma once

#include "engine/geometry/simplify/history.hpp"

namespace isomarch {

/// Costs are ranked by their logarithm, four levels to a doubling.
inline constexpr int cost_levels = 1024;

/// Collapses edges between a block's free vertices, the cheapest first, until only `share_kept` of
/// those vertices are left or no edge can go. It does not look beyond an edge's wings.
void collapse_block(Pass& pass, std::uint32_t block, double share_kept, History& history);

} // namespace isomarch
