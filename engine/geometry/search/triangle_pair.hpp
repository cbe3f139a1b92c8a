#pragma once

#include "engine/geometry/mesh/shapes.hpp"

namespace isomarch {

/// Two triangles of a mesh, and how near they come apart from the vertices and edge that they
/// share.
class TrianglePair {
public:
    TrianglePair(const std::vector<Double3>& positions, Triangle one, Triangle other);

    /// Whether they have any other point in common. It is exact, for triangles that have an area.
    bool meet() const;

    /// Whether a plane shows that they would not meet with each vertex moved by half of
    /// `clearance`. If they share a vertex, half of their least height is enough, since a sliver is
    /// that near to all its neighbours.
    bool are_clear(double clearance) const;

private:
    bool are_plainly_clear(double clearance) const;

    /// The corners that they share come first in both, in the same order.
    Facet one_{};
    Facet other_{};
    int shared_ = 0;
};

} // namespace isomarch
