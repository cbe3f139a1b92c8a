#pragma once

#include "engine/core/tiles/tiling.hpp"

#include <isomarch/field_shader.hpp>

#include <memory>

namespace isomarch {

std::unique_ptr<TileMesher> gpu_tile_mesher(const Context& context, VolumeSource source,
                                            Method method);

/// The samples stay on the GPU. Here and below, the shader must outlive the result.
std::unique_ptr<TileMesher> gpu_tile_mesher(const FieldShader& shader, const Grid& grid,
                                            Method method);

/// Samples a shader and reads the samples back, which waits for the GPU.
VolumeSource source_of(const FieldShader& shader, const Grid& grid);

} // namespace isomarch
