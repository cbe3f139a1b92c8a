#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/field_shader.hpp>
#include <isomarch/tiles.hpp>

namespace isomarch {

/// Meshes a volume of any size, in as many tiles as the device and the memory limit need. Together
/// the pieces have the very vertices, normals and triangles of one extraction, in another order.
/// Waits for the GPU, and calls `sink` on this thread. Throws beyond 4,294,967,295 vertices.
void extract_in_tiles(const Context& context, const VolumeSource& source,
                      const ExtractOptions& options, const PieceSink& sink,
                      const TileOptions& tiling = {});

/// The same for a shader of the context, which is sampled on `grid` tile by tile.
void extract_in_tiles(const Context& context, const FieldShader& shader, const Grid& grid,
                      const ExtractOptions& options, const PieceSink& sink,
                      const TileOptions& tiling = {});

} // namespace isomarch
