#pragma once

#include "engine/core/welder.hpp"

namespace isomarch {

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
