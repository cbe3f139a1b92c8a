#pragma once

#include "engine/terrain/world/wish.hpp"

#include <functional>

namespace isomarch::terrain {

/// Which chunks cover the world. Two leaves that touch, if only at a corner, are at most one level
/// apart. It changes in steps, each of which can be taken back until it is kept.
class Octree {
public:
    struct Step {
        std::size_t merges = 0;
        std::size_t splits = 0;
        /// Whether the wish leaves nothing more to do.
        bool is_complete = true;
    };

    explicit Octree(const Extent& extent) : extent_(extent) {}

    /// Merges about `most` chunks at most, and splits as many. A root that comes or goes counts as
    /// an eighth of one.
    Step start_step(const Wish& wish, std::size_t most, bool may_split);
    /// The same with merges alone, and none that changes a mesh which touches one of `spared`.
    Step start_merges(const Wish& wish, std::size_t most, std::span<const ChunkKey> spared);
    /// The chunks that the step may have made leaves or none, or given other seams.
    ChunkSet touched() const;
    void keep_step();
    void take_step_back();
    void clear();

    bool is_empty() const { return nodes_.empty(); }
    /// Empty unless it is a leaf.
    std::optional<uint> seams_of(const ChunkKey& chunk) const;
    /// Of the tree before the step: the leaves of which it and all their ancestors pass the test.
    void search(const std::function<bool(const ChunkKey&)>& passes,
                const std::function<void(const ChunkKey&)>& visit) const;

private:
    enum class Node { none, leaf, split };

    Node at(const ChunkKey& chunk) const;
    Node before_step(const ChunkKey& chunk) const;
    void set(const ChunkKey& chunk, Node node);
    bool has_split_neighbour(const ChunkKey& chunk) const;
    bool can_merge(const ChunkKey& chunk) const;

    void add_roots(const Wish& wish, std::size_t most, Step& step);
    void split_near(const Wish& wish, std::size_t most, Step& step);
    /// With all that the balance needs. Adds the new leaves to the list.
    void split(const ChunkKey& chunk, std::vector<ChunkKey>& leaves, Step& step);

    Extent extent_;
    ChunkMap<Node> nodes_;
    /// What the step has replaced.
    ChunkMap<Node> replaced_;
    /// From before the step.
    ChunkSet roots_;
};

} // namespace isomarch::terrain
