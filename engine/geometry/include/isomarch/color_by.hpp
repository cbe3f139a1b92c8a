#pragma once

#include <isomarch/color.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/tiles.hpp>

#include <array>

namespace isomarch {

/// Gives each vertex the attributes `value_attribute` and `color_attribute`, from a volume on any
/// grid. Only the samples around the mesh are read, slab by slab, so it may be a piece of a larger
/// one. A vertex that blends a NaN gets NaN.
void color_by(Mesh& mesh, const VolumeSource& source, const ColorOptions& options = {});

/// The same from a volume for each of red, green and blue.
void color_by(Mesh& mesh, const std::array<VolumeSource, 3>& channels, const ColorOptions& options);

} // namespace isomarch
