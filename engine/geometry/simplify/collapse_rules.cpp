#include "engine/geometry/simplify/collapse_rules.hpp"

#include <utility>

namespace isomarch {
namespace {

/// The cosine of the furthest that one collapse may turn a triangle.
constexpr double least_agreement = 0.3;

class Slivers {
public:
    Slivers(double sliver, double min_height)
        : square_sliver_(sliver * sliver), square_min_height_(min_height * min_height) {}

    void add(const Facet& facet, const glm::dvec3& normal) {
        const double side = facet.square_longest_side();
        const double enough = side * std::max(side * square_sliver_, square_min_height_);
        if (square_length(normal) < enough) {
            ++count_;
            worst_ = std::min(worst_, square_length(normal) / enough);
        }
    }
    bool are_none() const { return count_ == 0; }
    bool are_no_worse_than(const Slivers& others) const {
        return count_ <= others.count_ && worst_ >= others.worst_;
    }

private:
    double square_sliver_;
    double square_min_height_;
    int count_ = 0;
    double worst_ = 1;
};

/// The link condition (Dey et al., "Topology Preserving Edge Contraction", 1999): the two ends
/// share only the two neighbours beside the edge, and are not part of a tetrahedron.
bool keeps_manifold(std::span<const Wing> wings, bool kept_is_on_border) {
    const auto at_gone = std::ranges::find(wings, wings.back().end, &Wing::end);
    int shared = 0;
    for (const Wing& wing : std::span(at_gone, wings.end())) {
        int matches = 0;
        for (const Wing& other : std::span(wings.begin(), at_gone))
            matches |= int(other.rim.from == wing.rim.from) | int(other.rim.to == wing.rim.from);
        shared += matches;
    }
    const bool is_tetrahedron = wings.size() <= 6 && !kept_is_on_border;
    return shared == 2 && !is_tetrahedron && std::ranges::count_if(wings, &Wing::on_edge) == 4;
}

/// Whether the ends share no neighbour but those beside the edge, even in walls of different parts.
bool keeps_walls_apart(std::span<const Wing> wings) {
    const std::uint32_t kept = wings.front().end;
    const auto is_at_kept = [&](std::uint32_t vertex, bool beside_edge) {
        return std::ranges::any_of(wings, [&](const Wing& wing) {
            return wing.end == kept && wing.on_edge == beside_edge &&
                   (wing.rim.from == vertex || wing.rim.to == vertex);
        });
    };
    for (const Wing& wing : wings)
        for (const std::uint32_t vertex : {wing.rim.from, wing.rim.to})
            if (wing.end != kept && is_at_kept(vertex, false) && !is_at_kept(vertex, true))
                return false;
    return true;
}

} // namespace

Facet CollapseRules::facet_with(const Edge& rim, const glm::dvec3& apex) const {
    return {apex, to_glm(mesh_.positions[rim.from]), to_glm(mesh_.positions[rim.to])};
}

bool CollapseRules::keeps_topology(std::span<const Wing> wings, bool kept_is_on_border) {
    return walls_ ? keeps_parts(wings) && keeps_walls_apart(wings)
                  : keeps_manifold(wings, kept_is_on_border);
}

/// Parts that the edge does not belong to may be at one end only, or they would come to touch.
bool CollapseRules::keeps_parts(std::span<const Wing> wings) {
    touched_parts_.clear();
    for (const Wing& wing : wings)
        for (const std::uint32_t part : {sides_of(wing).inside, sides_of(wing).outside})
            if (std::ranges::count(touched_parts_, part) == 0)
                touched_parts_.push_back(part);

    std::uint32_t end_with_more = none;
    for (const std::uint32_t part : touched_parts_) {
        part_wings_.clear();
        for (const Wing& wing : wings)
            if (sides_of(wing).inside == part)
                part_wings_.push_back(wing);
            else if (sides_of(wing).outside == part)
                part_wings_.emplace_back(wing).rim = {wing.rim.to, wing.rim.from};

        const std::uint32_t end = part_wings_.front().end;
        if (std::ranges::any_of(part_wings_, &Wing::on_edge)) {
            if (!keeps_manifold(part_wings_, false))
                return false;
        } else if (const std::uint32_t earlier = std::exchange(end_with_more, end);
                   part_wings_.back().end != end || (earlier != none && earlier != end)) {
            return false;
        }
    }
    return true;
}

bool CollapseRules::keeps_triangles(std::span<const Wing> wings, const glm::dvec3& target,
                                    double sliver) {
    const auto old_facet = [&](const Wing& wing) {
        return facet_with(wing.rim, to_glm(mesh_.positions[wing.end]));
    };
    losses_.clear();
    Slivers after(sliver, min_height_);
    for (const Wing& wing : wings) {
        const Facet old = old_facet(wing);
        const glm::dvec3 old_normal = old.normal();
        losses_.push_back(glm::dot(old.a - target, old_normal) *
                          (wing.on_edge ? 1.0 / 12 : 1.0 / 6));
        if (wing.on_edge)
            continue;
        const Facet facet{target, old.b, old.c};
        const glm::dvec3 normal = facet.normal();
        const double agreement = glm::dot(old_normal, normal);
        if (agreement * std::abs(agreement) <=
            least_agreement * least_agreement * square_length(old_normal) * square_length(normal))
            return false;
        after.add(facet, normal);
    }
    if (after.are_none())
        return true;

    // Marching cubes leaves slivers of its own, so those may stay if they get no worse and no more.
    Slivers before(sliver, min_height_);
    for (const Wing& wing : wings)
        if (!wing.on_edge || wing.end == wings.front().end)
            before.add(old_facet(wing), old_facet(wing).normal());
    return after.are_no_worse_than(before);
}

} // namespace isomarch
