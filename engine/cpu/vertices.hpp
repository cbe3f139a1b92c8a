#pragma once

#include "engine/cpu/count.hpp"
#include "engine/cpu/edge_batch.hpp"

#include <functional>

namespace isomarch::cpu {

/// Takes a batch whose vertices are numbered from `first` on.
using StoreVertices = std::function<void(const EdgeBatch& batch, std::size_t first)>;

/// Places the vertices of `rows`. `level` is a stored value.
void write_vertices(const Signs& signs, std::span<const RowTally> starts, Rows rows,
                    const Volume& volume, double level, const StoreVertices& store);

} // namespace isomarch::cpu
