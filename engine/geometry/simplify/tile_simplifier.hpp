#pragma once

#include "engine/core/tiles/welder.hpp"

namespace isomarch {

/// Simplifies a tile's mesh but for its seams, and drops its normals. Returns how far the surface
/// has moved.
double simplify_tile(TileMesh& tile, double tolerance);

/// Simplifies tiles one by one, so that their whole mesh is never in memory. It uses up a part of
/// the tolerance, and leaves the seams as they are, for `finish` to simplify with the rest.
class TileSimplifier {
public:
    explicit TileSimplifier(double tolerance) : tolerance_(tolerance) {}

    void add(TileMesh tile);
    /// Welded, and without normals.
    Mesh take_mesh();
    double deviation() const { return deviation_; }

private:
    double tolerance_;
    double deviation_ = 0;
    Mesh mesh_;
};

} // namespace isomarch
