#pragma once

#include "engine/core/mesh/grid_mesh.hpp"

#include <isomarch/extract_options.hpp>

namespace isomarch::cpu {

/// Like `extract_on_cpu`, but in the volume's grid space, also for a region. The triangles are
/// wound for the volume's affine, so `to_world_space` turns this mesh into that one, to the bit.
/// Throws `ErrorCode::too_large` rather than allocate over `most_vertices`.
GridMesh extract_in_grid_space(const Volume& volume, const ExtractOptions& options,
                               std::uint64_t most_vertices = ~std::uint64_t{0});

} // namespace isomarch::cpu
