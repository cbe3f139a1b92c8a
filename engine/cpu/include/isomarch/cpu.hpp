#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/tiles.hpp>
#include <isomarch/volume.hpp>

namespace isomarch {

/// The mesh that a Surface would give, in world space, made without OpenGL. The triangles are the
/// same, in another order, and a position may differ by 1/1024 of a step.
///
/// It returns when the mesh is whole, whatever `options.mode` says, and any number of threads may
/// call it at once. It runs on all cores, or on those of the oneTBB arena that it is called in; the
/// bytes of the result do not depend on how many there are.
///
/// Throws if the level is not finite, the region is not within the grid, or the mesh is too large
/// for 32-bit numbers.
Mesh extract_on_cpu(const Volume& volume, const ExtractOptions& options = {});

/// The same mesh from a volume of any size, in as many tiles as the memory limit needs. Together
/// the pieces have the very vertices, normals and triangles of one extraction, in another order.
/// Calls `sink` on this thread. Throws beyond 4,294,967,295 vertices.
void extract_in_tiles_on_cpu(const VolumeSource& source, const ExtractOptions& options,
                             const PieceSink& sink, const TileOptions& tiling = {});

} // namespace isomarch
