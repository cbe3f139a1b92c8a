#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

// A cell whose labels would pinch at one vertex is split into twelve tetrahedra, each from its
// centre to half a face, and has a vertex in each of those instead. See docs/parts.md.

namespace isomarch::nets {

/// The parts at a cell's corners, numbered as in the case table.
using Corners = std::array<std::uint32_t, 8>;

inline constexpr int halves_per_cell = 12;

/// Its own coordinates, i and j, run along the next two axes after `axis`.
struct Face {
    int axis;
    int side;

    int number() const { return 2 * axis + side; }
    int corner(int i, int j) const {
        return side << axis | i << (axis + 1) % 3 | j << (axis + 2) % 3;
    }
};

/// Whether one vertex serves: each part's corners hang together by edges, and so do the others.
bool is_plain(const Corners& parts);

/// 0 if a face is split from (0, 0) to (1, 1), and 1 for the other way. Its two cells agree.
int diagonal_of(const Corners& parts, Face face);

/// The part that the centre of a split cell belongs to.
std::uint32_t centre_of(const Corners& parts);

/// Which half of a face has its edge at `j`, or that at `i`.
constexpr int half_at_j(int j) {
    return j;
}
constexpr int half_at_i(int i, int diagonal) {
    return i ^ diagonal ^ 1;
}

/// Where a half's vertex is, from the cell's centre.
glm::dvec3 offset_of_half(Face face, int diagonal, int half);

} // namespace isomarch::nets
