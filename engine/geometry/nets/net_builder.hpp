#pragma once

#include "engine/geometry/mesh/walls.hpp"
#include "engine/geometry/nets/cell_split.hpp"

#include <span>
#include <vector>

namespace isomarch::nets {

/// Builds the walls between a grid's parts, one layer of cells after another: a vertex in each cell
/// whose corners differ, and a polygon around each edge whose ends do. After Frisken, "SurfaceNets
/// for Multi-Label Segmentations with Preservation of Sharp Boundaries" (2022).
class NetBuilder {
public:
    /// Appends to these two. A slice has `width` × `height` samples, and the background all around
    /// its rim. Positions count from its first sample, and from the first slice.
    NetBuilder(Mesh& mesh, Walls& walls, int width, int height);

    /// The first slice and the last must be all background.
    void add_layer(std::span<const std::uint32_t> lower, std::span<const std::uint32_t> upper);

private:
    struct Cell {
        std::uint32_t first_vertex = 0;
        bool is_split = false;
        /// A bit for each face.
        std::uint8_t diagonals = 0;

        int diagonal(Face face) const { return diagonals >> face.number() & 1; }
        std::uint32_t vertex(Face face, int half) const {
            return first_vertex + (is_split ? 2 * face.number() + half : 0);
        }
    };

    void add_cell(const glm::ivec3& at, const Corners& parts);
    void split(Cell& cell, const glm::dvec3& centre, const Corners& parts);
    void ring_spoke(const Cell& cell, int corner, Sides ends);
    void ring_diagonal(const glm::ivec3& at, int axis, const Corners& parts);
    void ring_edge(const glm::ivec3& at, int axis, Sides ends);

    Cell& cell_at(const glm::ivec3& at);
    std::uint32_t add_vertex(const glm::dvec3& position);
    /// Makes triangles of the vertices in `ring_`, which run counter-clockwise seen from
    /// `ends.outside`.
    void close_ring(Sides ends);

    Mesh& mesh_;
    Walls& walls_;
    int width_;
    int height_;
    int depth_ = 0;
    /// Of the last two layers. Only those whose corners differ are up to date.
    std::vector<Cell> cells_;
    std::vector<std::uint32_t> ring_;
};

} // namespace isomarch::nets
