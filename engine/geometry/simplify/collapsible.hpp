#pragma once

#include "engine/geometry/mesh/topology.hpp"

#include <span>
#include <vector>

namespace isomarch {

/// A triangle at either end of an edge. One on the edge comes twice, once from each end.
struct Wing {
    std::uint32_t corner;
    std::uint32_t end;
    Edge rim;
    bool on_edge;
};

/// A mesh whose edges can be collapsed, and split again. Corner 3t + k is corner k of triangle t.
///
/// Its vertices are divided into blocks. One is free unless it has a neighbour in a later block, so
/// no triangle has free vertices of two blocks, and each block can be worked on by its own thread.
class Collapsible {
public:
    /// Refers to the mesh. `owners` has the block of each vertex, and is ascending.
    Collapsible(Mesh& mesh, const std::vector<std::uint32_t>& owners);

    Mesh& mesh() const { return mesh_; }
    /// The free vertices of each, in ascending order.
    const std::vector<std::vector<std::uint32_t>>& blocks() const { return blocks_; }
    bool is_free(std::uint32_t vertex) const { return block_of_[vertex] != none; }
    /// For a free vertex.
    std::uint32_t block_of(std::uint32_t vertex) const { return block_of_[vertex]; }

    /// Calls `visitor` with each corner at `vertex`, and its triangle's far side. Once any edge has
    /// collapsed, that is for free vertices alone.
    template <typename Visitor>
    void for_each_corner(std::uint32_t vertex, const Visitor& visitor) const {
        for (std::uint32_t corner = first_corner_[vertex]; corner != none;
             corner = next_corner_[corner]) {
            const Triangle& triangle = mesh_.triangles[corner / 3];
            visitor(corner, Edge{triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]});
        }
    }

    /// Those at `kept` come first.
    void find_wings(std::uint32_t kept, std::uint32_t gone, std::vector<Wing>& wings) const;
    /// Gives `kept` the corners of `gone`, which are `corners`. Both are free. The triangles on the
    /// edge stay in the mesh, collapsed.
    void merge(std::uint32_t kept, std::uint32_t gone, std::span<const std::uint32_t> corners);
    /// Undoes that, once all later merges at `kept` and its neighbours have been undone.
    void split(std::uint32_t gone, std::span<const std::uint32_t> corners);

private:
    std::uint32_t& vertex_at(std::uint32_t corner) {
        return mesh_.triangles[corner / 3][corner % 3];
    }
    void link(std::uint32_t corner);
    void unlink(std::uint32_t corner);
    template <typename Action>
    void for_free_others(std::uint32_t corner, const Action& action);

    Mesh& mesh_;
    /// A linked list for each vertex.
    std::vector<std::uint32_t> first_corner_;
    std::vector<std::uint32_t> next_corner_;
    std::vector<std::vector<std::uint32_t>> blocks_;
    std::vector<std::uint32_t> block_of_;
};

} // namespace isomarch
