#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <span>
#include <vector>

namespace isomarch {

/// A bounding volume hierarchy of triangles: a complete binary tree, stored level by level.
class Bvh {
public:
    struct Nearest {
        glm::dvec3 point;
        double distance;
    };

    explicit Bvh(std::vector<Facet> facets);

    /// The nearest point of any triangle. If none is within `limit`, the distance is `limit`.
    Nearest nearest(const glm::dvec3& point,
                    double limit = std::numeric_limits<double>::infinity()) const;

    /// Where the segment meets triangles, as ascending fractions of the way.
    std::vector<double> hits(const glm::dvec3& from, const glm::dvec3& to) const;

    /// Walks down from the root through each node for which `enter` returns true, and calls `visit`
    /// with the triangles of the leaves that it enters.
    template <typename Enter, typename Visit>
    void walk(const Enter& enter, const Visit& visit, std::size_t node = 0) const {
        if (!enter(node))
            return;
        if (is_leaf(node)) {
            for (const Facet& facet : facets(node))
                visit(facet);
        } else {
            walk(enter, visit, 2 * node + 1);
            walk(enter, visit, 2 * node + 2);
        }
    }

    std::size_t node_count() const { return nodes_.size(); }
    const Box& box(std::size_t node = 0) const { return nodes_[node].box; }
    std::span<const Facet> facets(std::size_t node) const {
        return std::span(facets_).subspan(nodes_[node].first, nodes_[node].count);
    }

private:
    struct Node {
        Box box;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    bool is_leaf(std::size_t node) const { return node >= nodes_.size() / 2; }
    void build(std::size_t node, std::size_t first, std::size_t count);
    void approach(std::size_t node, const glm::dvec3& point, glm::dvec3& best,
                  double& best_square) const;

    std::vector<Facet> facets_;
    std::vector<Node> nodes_;
};

} // namespace isomarch
