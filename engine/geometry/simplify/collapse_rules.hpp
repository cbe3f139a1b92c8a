#pragma once

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/mesh/walls.hpp"
#include "engine/geometry/simplify/collapsible.hpp"

namespace isomarch {

/// Tells the collapses that would harm a mesh from those that would not, by their wings.
class CollapseRules {
public:
    /// `walls` is null for a plain mesh; with it, each part is kept as a plain mesh would be.
    CollapseRules(const Mesh& mesh, const Walls* walls, double min_height)
        : mesh_(mesh), walls_(walls), min_height_(min_height) {}

    /// The end that goes must not be on a border.
    bool keeps_topology(std::span<const Wing> wings, bool kept_is_on_border);
    /// Whether no triangle turns far, and no slivers come or get thinner. A triangle is one when
    /// its least height is below the share `sliver` of its longest side.
    bool keeps_triangles(std::span<const Wing> wings, const glm::dvec3& target, double sliver);
    /// After that has held: the volume that each wing cuts off behind it.
    std::span<const double> losses() const { return losses_; }

private:
    Facet facet_with(const Edge& rim, const glm::dvec3& apex) const;
    Sides sides_of(const Wing& wing) const { return walls_->sides[wing.corner / 3]; }
    bool keeps_parts(std::span<const Wing> wings);

    const Mesh& mesh_;
    const Walls* walls_;
    double min_height_;
    std::vector<double> losses_;
    std::vector<std::uint32_t> touched_parts_;
    std::vector<Wing> part_wings_;
};

} // namespace isomarch
