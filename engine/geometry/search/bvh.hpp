#pragma once

#include "engine/geometry/search/box_tree.hpp"

#include <optional>
#include <span>
#include <vector>

namespace isomarch {

/// Where a segment meets a triangle, as a fraction of the way.
std::optional<double> segment_hit(const Facet& facet, const glm::dvec3& from, const glm::dvec3& to);

/// A bounding volume hierarchy of triangles.
class Bvh {
public:
    struct Nearest {
        glm::dvec3 point;
        double distance;
        /// Null if none is within the limit.
        const Facet* facet;
    };

    explicit Bvh(const std::vector<Facet>& facets);

    /// The nearest point of any triangle. If none is within `limit`, the distance is `limit`.
    Nearest nearest(const glm::dvec3& point,
                    double limit = std::numeric_limits<double>::infinity()) const;

    /// Any triangle within `limit`, or null. It tries `hint` first, which may be null.
    const Facet* any_within(const glm::dvec3& point, double limit, const Facet* hint) const;

    /// Where the segment meets triangles, or those that `count`, as ascending fractions of the way.
    std::vector<double> hits(const glm::dvec3& from, const glm::dvec3& to,
                             const std::function<bool(const Facet&)>& count = {}) const;

    /// Walks down from the root through each node for which `enter` returns true, and calls `visit`
    /// with the triangles of the leaves that it enters.
    template <typename Enter, typename Visit>
    void walk(const Enter& enter, const Visit& visit, std::size_t node = 0) const {
        if (!enter(node))
            return;
        if (const BoxTree::Node& own = tree_.nodes()[node]; own.is_leaf()) {
            for (const Facet& facet : facets(node))
                visit(facet);
        } else {
            walk(enter, visit, own.child);
            walk(enter, visit, own.child + 1);
        }
    }

    std::size_t node_count() const { return tree_.nodes().size(); }
    const Box& box(std::size_t node = 0) const { return tree_.nodes()[node].box; }
    std::span<const Facet> facets(std::size_t node) const {
        return std::span(facets_).subspan(tree_.nodes()[node].first, tree_.nodes()[node].count);
    }
    /// The place that one of these facets had among those that were given.
    std::uint32_t number_of(const Facet& facet) const {
        return tree_.numbers()[&facet - facets_.data()];
    }

private:
    /// Takes `best` with its distance squared.
    void approach(std::size_t node, const glm::dvec3& point, bool takes_any, Nearest& best) const;

    BoxTree tree_;
    std::vector<Facet> facets_;
};

/// Those of the triangles that are not collapsed, in their order.
std::vector<Facet> facets_of(const Mesh& mesh);

/// The facet may have no area.
glm::dvec3 nearest_point(const Facet& facet, const glm::dvec3& point);

inline bool is_within(const Facet& facet, const glm::dvec3& point, double distance) {
    return square_length(nearest_point(facet, point) - point) <= distance * distance;
}

} // namespace isomarch
