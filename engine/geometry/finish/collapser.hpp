#pragma once

#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <vector>

namespace isomarch {

/// Collapses a mesh's edges one by one, and refuses each collapse that would harm it.
class Collapser {
public:
    /// The mesh must have no unused vertices, and is not valid again until `compact`. A triangle
    /// whose least height is below `min_height` counts as a sliver, whatever its shape. `walls` is
    /// null for a plain mesh; with it, each part is kept as a plain mesh would be.
    Collapser(Mesh& mesh, Walls* walls, double min_height);

    /// Merges `gone`, which must not be on a border, into `kept` at `target`; or returns false.
    bool collapse(std::uint32_t kept, std::uint32_t gone, const glm::dvec3& target);
    /// Removes from the mesh what has collapsed, which ends the collapsing.
    void compact();

    std::size_t triangle_count() const { return triangle_count_; }
    bool on_border(std::uint32_t vertex) const { return shells_.on_border[vertex]; }

    /// Calls `visitor` with the number of each triangle's corner at `vertex`, and its far side.
    template <typename Visitor>
    void for_each_corner(std::uint32_t vertex, const Visitor& visitor) const {
        for (std::uint32_t corner = first_corner_[vertex]; corner != none;
             corner = next_corner_[corner])
            if (const Triangle& triangle = mesh_.triangles[corner / 3]; triangle[0] != none)
                visitor(corner, Edge{triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]});
    }

private:
    /// A triangle at either end of the edge.
    struct Wing {
        std::uint32_t corner;
        std::uint32_t end;
        Edge rim;
        bool on_edge;
    };

    void link(std::uint32_t corner, std::uint32_t vertex);
    Facet facet_with(const Edge& rim, const glm::dvec3& apex) const;
    double stoutness(const Facet& facet) const;
    Sides sides_of(const Wing& wing) const { return walls_->sides[wing.corner / 3]; }
    bool keeps_topology(const std::vector<Wing>& wings, std::uint32_t kept);
    bool keeps_parts(std::uint32_t kept, const glm::dvec3& target);
    bool keeps_walls_apart(std::uint32_t kept) const;
    bool keeps_triangles(const glm::dvec3& target) const;
    double volume_change(const std::vector<Wing>& wings, const glm::dvec3& target) const;
    void merge_attributes(std::uint32_t kept, std::uint32_t gone, const glm::dvec3& target);

    Mesh& mesh_;
    Walls* walls_;
    double min_height_;
    Shells shells_;
    /// How much of each shell's volume is left, as a fraction.
    std::vector<double> volume_left_;
    std::size_t triangle_count_;
    /// A linked list for each vertex. Corner 3t + k is corner k of triangle t.
    std::vector<std::uint32_t> first_corner_;
    std::vector<std::uint32_t> next_corner_;
    std::vector<Wing> wings_;
    std::vector<std::uint32_t> neighbours_;

    /// For walls: each part's volume, and how much of it is left.
    std::vector<double> part_volumes_;
    std::vector<double> parts_left_;
    /// The parts at the edge, with what would be left of each, and the wings of one.
    std::vector<std::pair<std::uint32_t, double>> touched_parts_;
    std::vector<Wing> part_wings_;
};

} // namespace isomarch
