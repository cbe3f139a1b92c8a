#include "engine/terrain/world/octree.hpp"

#include "compute/base/pieces.hpp"

#include <algorithm>
#include <queue>

namespace isomarch::terrain {
namespace {

/// Chunks stay a little longer than they must, or pacing over a border would reload them.
constexpr double remoteness_to_leave = 1.12;
constexpr std::size_t children_per_node = 8;

ivec3 axes_in(uint bits) {
    return {bits & 1, bits >> 1 & 1, bits >> 2};
}

ChunkKey parent_of(const ChunkKey& chunk) {
    return {chunk.index >> 1, chunk.level + 1};
}

std::array<ChunkKey, children_per_node> children_of(const ChunkKey& chunk) {
    std::array<ChunkKey, children_per_node> children;
    for (uint child = 0; child < children.size(); ++child)
        children[child] = {2 * chunk.index + axes_in(child), chunk.level - 1};
    return children;
}

/// With the chunk itself.
std::array<ChunkKey, 27> neighbourhood_of(const ChunkKey& chunk) {
    std::array<ChunkKey, 27> all;
    for (int place = 0; place < 27; ++place)
        all[place] = {chunk.index + ivec3(place % 3, place / 3 % 3, place / 9) - 1, chunk.level};
    return all;
}

/// Whether a merge would change the mesh of another chunk, or of one that touches it.
bool disturbs(const ChunkKey& merged, const ChunkKey& other) {
    const int reach = merged.edge() / 2;
    return Block{merged.origin() - reach - 1, merged.origin() + merged.edge() + reach + 1}
               .clipped_to({other.origin(), other.origin() + other.edge()})
               .count() > 0;
}

struct Candidate {
    double remoteness;
    ChunkKey chunk;

    bool operator<(const Candidate& other) const { return remoteness > other.remoteness; }
};

} // namespace

Octree::Node Octree::at(const ChunkKey& chunk) const {
    const auto found = nodes_.find(chunk);
    return found == nodes_.end() ? Node::none : found->second;
}

Octree::Node Octree::before_step(const ChunkKey& chunk) const {
    const auto found = replaced_.find(chunk);
    return found == replaced_.end() ? at(chunk) : found->second;
}

void Octree::set(const ChunkKey& chunk, Node node) {
    replaced_.try_emplace(chunk, at(chunk));
    if (node == Node::none)
        nodes_.erase(chunk);
    else
        nodes_[chunk] = node;
}

bool Octree::has_split_neighbour(const ChunkKey& chunk) const {
    return std::ranges::any_of(neighbourhood_of(chunk),
                               [&](const ChunkKey& other) { return at(other) == Node::split; });
}

bool Octree::can_merge(const ChunkKey& chunk) const {
    const Block near_children{2 * chunk.index - 1, 2 * chunk.index + 3, chunk.level - 1};
    return chunk.level == 1 ||
           std::ranges::none_of(near_children.keys(),
                                [&](const ChunkKey& other) { return at(other) == Node::split; });
}

Octree::Step Octree::start_step(const Wish& wish, std::size_t most, bool may_split) {
    Step step = start_merges(wish, most, {});
    if (may_split) {
        add_roots(wish, most, step);
        split_near(wish, most, step);
    }
    return step;
}

Octree::Step Octree::start_merges(const Wish& wish, std::size_t most,
                                  std::span<const ChunkKey> spared) {
    Step step;
    std::vector<ChunkKey> remote;
    for (const auto& [chunk, node] : nodes_)
        if (node == Node::split && wish.remoteness_for_split(chunk) > remoteness_to_leave)
            remote.push_back(chunk);
    std::ranges::sort(remote, {}, &ChunkKey::level);
    for (const ChunkKey& chunk : remote) {
        if (!can_merge(chunk) || std::ranges::any_of(spared, std::bind_front(disturbs, chunk)))
            continue;
        if (step.merges >= most) {
            step.is_complete = false;
            break;
        }
        for (const ChunkKey& child : children_of(chunk))
            set(child, Node::none);
        set(chunk, Node::leaf);
        ++step.merges;
    }

    std::size_t gone = 0;
    for (const ChunkKey& root : roots_)
        if (wish.remoteness_for_root(root) > remoteness_to_leave && !has_split_neighbour(root)) {
            set(root, Node::none);
            ++gone;
        }
    step.merges += pieces_covering(gone, children_per_node);
    return step;
}

void Octree::add_roots(const Wish& wish, std::size_t most, Step& step) {
    std::priority_queue<Candidate> wanted;
    for (const Wish::View& view : wish.views)
        for (const ChunkKey& root :
             extent_.around(view.position, view.distance, extent_.top_level).keys())
            if (at(root) == Node::none && extent_.has(root) && wish.remoteness_for_root(root) < 1)
                wanted.push({wish.remoteness_for_root(root), root});
    std::size_t added = 0;
    for (; !wanted.empty() && added < most * children_per_node; wanted.pop(), ++added)
        set(wanted.top().chunk, Node::leaf);
    step.splits += pieces_covering(added, children_per_node);
    step.is_complete = step.is_complete && wanted.empty();
}

void Octree::split_near(const Wish& wish, std::size_t most, Step& step) {
    std::priority_queue<Candidate> wanted;
    const auto consider = [&](const ChunkKey& leaf) {
        if (const double remoteness = leaf.level > 0 ? wish.remoteness_for_split(leaf) : 1;
            remoteness < 1)
            wanted.push({remoteness, leaf});
    };
    for (const auto& [chunk, node] : nodes_)
        if (node == Node::leaf)
            consider(chunk);

    for (std::vector<ChunkKey> leaves; !wanted.empty() && step.splits < most; leaves.clear()) {
        const ChunkKey chunk = wanted.top().chunk;
        wanted.pop();
        split(chunk, leaves, step);
        std::ranges::for_each(leaves, consider);
    }
    step.is_complete = step.is_complete && wanted.empty();
}

void Octree::split(const ChunkKey& chunk, std::vector<ChunkKey>& leaves, Step& step) {
    if (at(chunk) == Node::split)
        return;
    for (const ChunkKey& other : neighbourhood_of(chunk)) {
        if (!extent_.has(other) || at(other) != Node::none)
            continue;
        if (other.level == extent_.top_level)
            set(leaves.emplace_back(other), Node::leaf);
        else
            split(parent_of(other), leaves, step);
    }
    set(chunk, Node::split);
    for (const ChunkKey& child : children_of(chunk))
        if (extent_.has(child))
            set(leaves.emplace_back(child), Node::leaf);
    ++step.splits;
}

ChunkSet Octree::touched() const {
    ChunkSet chunks;
    ChunkSet parents;
    for (const auto& [chunk, old] : replaced_) {
        chunks.insert(chunk);
        if ((old == Node::split) == (at(chunk) == Node::split))
            continue;
        for (const ChunkKey& other : neighbourhood_of(chunk))
            if (at(other) == Node::split && parents.insert(other).second)
                for (const ChunkKey& child : children_of(other))
                    chunks.insert(child);
    }
    return chunks;
}

void Octree::keep_step() {
    for (const auto& [chunk, old] : replaced_)
        if (chunk.level == extent_.top_level && at(chunk) == Node::none)
            roots_.erase(chunk);
        else if (chunk.level == extent_.top_level)
            roots_.insert(chunk);
    replaced_ = {};
}

void Octree::take_step_back() {
    for (const auto& [chunk, old] : std::exchange(replaced_, {}))
        set(chunk, old);
    replaced_ = {};
}

void Octree::clear() {
    *this = Octree(extent_);
}

std::optional<uint> Octree::seams_of(const ChunkKey& chunk) const {
    if (at(chunk) != Node::leaf)
        return std::nullopt;
    const ChunkKey parent = parent_of(chunk);
    const ivec3 outward = 2 * (chunk.index & 1) - 1;
    uint seams = 0;
    for (uint axes = 1; axes < 8; ++axes)
        if ((seams >> axes & 1) == 0 &&
            at({parent.index + outward * axes_in(axes), parent.level}) == Node::leaf)
            for (uint more = axes; more < 8; ++more)
                seams |= uint((more & axes) == axes) << more;
    return seams;
}

void Octree::search(const std::function<bool(const ChunkKey&)>& passes,
                    const std::function<void(const ChunkKey&)>& visit) const {
    for (std::vector<ChunkKey> open(roots_.begin(), roots_.end()); !open.empty();) {
        const ChunkKey chunk = open.back();
        open.pop_back();
        const Node node = passes(chunk) ? before_step(chunk) : Node::none;
        if (node == Node::leaf)
            visit(chunk);
        else if (node == Node::split)
            std::ranges::copy(children_of(chunk), std::back_inserter(open));
    }
}

} // namespace isomarch::terrain
