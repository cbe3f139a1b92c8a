#pragma once

#include <array>
#include <cstdint>

// A cell's corner (x, y, z) is number x + 2y + 4z, and its case has a bit for each inside corner.
// An edge is number 4 * axis + u + 2v, where u and v are its offsets along the next two axes.

namespace isomarch {

inline constexpr int edges_per_cell = 12;
inline constexpr int max_triangles_per_cell = 5;

constexpr int edge_axis(int edge) {
    return edge / 4;
}

/// The corner at the edge's lower end.
constexpr int edge_start(int edge) {
    const int axis = edge_axis(edge);
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

constexpr int edge_end(int edge) {
    return edge_start(edge) | 1 << edge_axis(edge);
}

struct CellCase {
    std::uint16_t crossed_edges = 0; ///< A bit for each edge that has a vertex.
    int triangle_count = 0;
    /// The edges of each triangle's vertices, counter-clockwise seen from outside.
    std::array<std::array<std::uint8_t, 3>, max_triangles_per_cell> triangles{};
};

using CaseTable = std::array<CellCase, 256>;

/// Neighbouring cases always join into an oriented 2-manifold.
const CaseTable& case_table();

} // namespace isomarch
