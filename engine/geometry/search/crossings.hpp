#pragma once

#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/search/box_tree.hpp"
#include "engine/geometry/search/coarse_box.hpp"

#include <utility>
#include <vector>

namespace isomarch {

/// Triangles by their numbers, the lower first, in ascending order.
using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// The pairs that have more in common than a shared vertex or edge. Triangles without an area are
/// passed over.
Pairs find_crossings(const Mesh& mesh);

/// Watches a changing mesh for triangles that are not clear of each other, in the sense of
/// TrianglePair. It refers to the mesh, and passes over collapsed triangles.
class ClearanceWatch {
public:
    /// The mesh must stay as it is until the first call.
    ClearanceWatch(const Mesh& mesh, const Fans& fans, double clearance);

    /// The pairs that have one of these triangles, which are distinct, and include all that have
    /// changed since the last call. The first call takes time for all
    /// triangles, and later ones for these alone.
    Pairs too_near(const std::vector<std::uint32_t>& changed);

private:
    struct Watched {
        CoarseBox box;
        /// Its corners whose fans lay flat at first, and `none` for the rest. Most pairs share one.
        Triangle flat_corners;
        /// The number of the call that last named it, counted from 1.
        std::uint32_t last_call;
    };

    Box box_of(std::uint32_t triangle) const;
    void add_batch(std::vector<std::uint32_t> triangles);

    const Mesh& mesh_;
    double clearance_;
    Lattice lattice_;
    std::vector<Watched> watched_;
    /// The triangles that no call has named, and then those of each call, where they then were.
    std::vector<BoxTree> batches_;
};

} // namespace isomarch
