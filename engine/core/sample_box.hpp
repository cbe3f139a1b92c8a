#pragma once

#include <isomarch/extract_options.hpp>

namespace isomarch {

/// The samples whose cells an extraction meshes. With a cap it reaches one beyond the grid, where
/// everything is outside. Throws if the options' region is not within the grid.
Region sample_box(const Grid& grid, const ExtractOptions& options);

/// A box that is one sample thick has edges but no cells, and so no mesh.
bool has_cells(const Region& box);

} // namespace isomarch
