#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/tiles.hpp>

#include "engine/core/tiles/welder.hpp"

#include <cstddef>
#include <limits>

namespace isomarch {

/// What the GPU and the CPU each do with a tile. Either call may throw `ErrorCode::too_large`, and
/// is then asked again for less.
class TileMesher {
public:
    TileMesher() = default;
    TileMesher(const TileMesher&) = delete;
    TileMesher& operator=(const TileMesher&) = delete;
    virtual ~TileMesher() = default;

    virtual const VolumeInfo& info() const = 0;
    /// The memory that a loaded sample takes, all its copies together.
    virtual std::size_t bytes_per_sample() const = 0;
    virtual int longest_side() const { return std::numeric_limits<int>::max(); }

    /// Takes on a box of the volume's samples, in place of the last.
    virtual void load(const Region& samples) = 0;
    /// Meshes the loaded box as if it were the whole grid, with shared vertices. A mesh of over
    /// `most_vertices`, or about twice as many triangles, is too large.
    virtual GridMesh extract(const ExtractOptions& options, std::uint64_t most_vertices) = 0;
};

using TileSink = std::function<void(TileMesh tile)>;

/// Extracts a surface in as many tiles as the memory limit and the mesher need, which may be one,
/// and hands over those that are not empty. Together they are the mesh of one extraction, exactly.
void mesh_tiles(TileMesher& mesher, const ExtractOptions& options, const TileOptions& tiling,
                const TileSink& sink);

/// Passes tiles on as pieces. It refers to `sink`.
TileSink as_pieces(const PieceSink& sink);

} // namespace isomarch
