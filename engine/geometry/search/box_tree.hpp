#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <tbb/parallel_invoke.h>

#include <functional>
#include <span>
#include <vector>

namespace isomarch {

/// Sorts numbered boxes by their place, into a binary tree of boxes around them.
class BoxTree {
public:
    struct Node {
        Box box;
        /// Its stretch of `numbers`.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        /// Zero for a leaf. The second child follows the first.
        std::uint32_t child = 0;

        bool is_leaf() const { return child == 0; }
    };

    /// Each node is cut across its longest side, at `cut` of the way.
    struct Shape {
        std::size_t leaf_size = 8;
        float cut = 0.5F;
    };

    /// `box_of` takes each of `numbers`. It is called on any thread, and more than once.
    BoxTree(std::vector<std::uint32_t> numbers, const std::function<Box(std::uint32_t)>& box_of,
            const Shape& shape);

    /// The root is first. The order of the rest varies from run to run, though the tree does not.
    const std::vector<Node>& nodes() const { return nodes_; }
    /// Leaf by leaf.
    const std::vector<std::uint32_t>& numbers() const { return numbers_; }
    std::span<const std::uint32_t> numbers_in(const Node& node) const {
        return std::span(numbers_).subspan(node.first, node.count);
    }

    /// Calls `visit` on any thread with each two leaves whose boxes meet, the first of this tree
    /// and the second of `other`. If that is this tree, two leaves come once, and each with itself.
    template <typename Visit>
    void for_each_meeting(const BoxTree& other, const Visit& visit) const {
        meet(nodes_[0], other, other.nodes_[0], visit);
    }

private:
    template <typename Visit>
    void meet(const Node& own, const BoxTree& other, const Node& theirs, const Visit& visit) const {
        const auto run = [&](const auto&... tasks) {
            if (std::min(own.count, theirs.count) > 1024)
                tbb::parallel_invoke(tasks...);
            else
                (tasks(), ...);
        };
        const auto pair = [&](const Node& one, const Node& another) {
            return [&] {
                if (one.box.meets(another.box))
                    meet(one, other, another, visit);
            };
        };
        if (own.is_leaf() && theirs.is_leaf()) {
            visit(own, theirs);
        } else if (&own == &theirs) {
            const Node& left = nodes_[own.child];
            const Node& right = nodes_[own.child + 1];
            run(pair(left, left), pair(right, right), pair(left, right));
        } else if (theirs.is_leaf() || (!own.is_leaf() && own.count > theirs.count)) {
            run(pair(nodes_[own.child], theirs), pair(nodes_[own.child + 1], theirs));
        } else {
            run(pair(own, other.nodes_[theirs.child]), pair(own, other.nodes_[theirs.child + 1]));
        }
    }

    std::vector<std::uint32_t> numbers_;
    std::vector<Node> nodes_;
};

/// The numbers below `count`.
std::vector<std::uint32_t> numbers_below(std::size_t count);

} // namespace isomarch
