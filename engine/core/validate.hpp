#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/volume.hpp>

namespace isomarch {

/// Throws unless the description is one that a mesh can be made from.
void validate(const VolumeInfo& info);

/// Throws unless `region` holds samples, all of them in `grid`.
void validate(const Region& region, const Grid& grid);

/// Throws unless each has its numbers for every vertex.
void validate_attributes(const Mesh& mesh);

/// Throws unless every triangle names vertices that exist.
void validate_indices(const Mesh& mesh);

} // namespace isomarch
