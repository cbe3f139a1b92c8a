#include "engine/geometry/search/crossings.hpp"

#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/predicates.hpp"
#include "engine/geometry/search/triangle_pair.hpp"

#include <tbb/concurrent_vector.h>

#include <algorithm>

namespace isomarch {
namespace {

constexpr std::uint32_t triangles_per_leaf = 48;

constexpr Triangle no_corners{none, none, none};

/// Up to a leaf's worth. It fills without a branch, which would often be mispredicted.
template <typename T>
class Shortlist {
public:
    Shortlist() {} // NOLINT(*-member-init,*-use-equals-default): filled as far as it is read.

    void add_if(bool holds, const T& item) {
        items_[count_] = item;
        count_ += std::size_t(holds);
    }
    std::span<const T> items() const { return std::span(items_).first(count_); }

private:
    std::array<T, triangles_per_leaf> items_;
    std::size_t count_ = 0;
};

struct Suspect {
    CoarseBox box;
    Triangle flat_corners;
    std::uint32_t triangle;
};

bool share_a_corner(const Triangle& one, const Triangle& other) {
    int matches = 0;
    for (const std::uint32_t vertex : one)
        matches |= (int(vertex == other[0]) | int(vertex == other[1]) | int(vertex == other[2])) &
                   int(vertex != none);
    return matches != 0;
}

/// Those whose boxes meet, and that are not in one flat fan.
template <typename Visit>
void for_each_doubtful_pair(std::span<const Suspect> ones, std::span<const Suspect> others,
                            bool are_same, const Visit& visit) {
    for (const Suspect& one : ones) {
        others = others.subspan(are_same ? 1 : 0);
        Shortlist<const Suspect*> met;
        for (const Suspect& other : others)
            met.add_if(one.box.meets(other.box), &other);
        for (const Suspect* other : met.items())
            if (!share_a_corner(one.flat_corners, other->flat_corners))
                visit(one.triangle, other->triangle);
    }
}

Box box_of_vertices(const Mesh& mesh) {
    Box box;
    for (const Double3& position : mesh.positions)
        box.include(to_glm(position));
    return box;
}

} // namespace

ClearanceWatch::ClearanceWatch(const Mesh& mesh, const Fans& fans, double clearance)
    : mesh_(mesh), clearance_(clearance), lattice_(box_of_vertices(mesh)) {
    const auto flat = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
        return lies_flat(mesh, fans, std::uint32_t(vertex), clearance) ? std::uint32_t(vertex)
                                                                       : none;
    });
    watched_ = tabulated(mesh.triangles.size(), [&](std::size_t triangle) {
        const auto [a, b, c] = mesh.triangles[triangle];
        return Watched{{}, {flat[a], flat[b], flat[c]}, 0};
    });
}

Box ClearanceWatch::box_of(std::uint32_t triangle) const {
    return box_around(facet_of(mesh_.positions, mesh_.triangles[triangle])).grown(clearance_ / 2);
}

void ClearanceWatch::add_batch(std::vector<std::uint32_t> triangles) {
    for_each_index(triangles.size(), [&](std::size_t index) {
        watched_[triangles[index]].box = lattice_.rounded(box_of(triangles[index]));
    });
    batches_.emplace_back(
        std::move(triangles), [this](std::uint32_t triangle) { return box_of(triangle); },
        BoxTree::Shape{.leaf_size = triangles_per_leaf});
}

Pairs ClearanceWatch::too_near(const std::vector<std::uint32_t>& changed) {
    const auto call = std::uint32_t(std::max<std::size_t>(batches_.size(), 1));
    for_each_index(changed.size(),
                   [&](std::size_t index) { watched_[changed[index]].last_call = call; });
    if (batches_.empty())
        add_batch(indices_where(watched_.size(), [&](std::uint32_t triangle) {
            return watched_[triangle].last_call == 0 && !is_collapsed(mesh_.triangles[triangle]);
        }));
    add_batch(changed);

    tbb::concurrent_vector<Pairs::value_type> found;
    const auto try_pair = [&](std::uint32_t one, std::uint32_t other) {
        if (!TrianglePair(mesh_.positions, mesh_.triangles[one], mesh_.triangles[other])
                 .are_clear(clearance_))
            found.emplace_back(std::minmax(one, other));
    };
    const auto reaching = [&](std::size_t batch, const BoxTree::Node& leaf, const Box& goal) {
        const CoarseBox box = lattice_.rounded(goal);
        Shortlist<Suspect> suspects;
        for (const std::uint32_t triangle : batches_[batch].numbers_in(leaf)) {
            const Watched& own = watched_[triangle];
            suspects.add_if(own.box.meets(box) && own.last_call == batch,
                            {own.box, call == 1 ? own.flat_corners : no_corners, triangle});
        }
        return suspects;
    };
    for_each_index(batches_.size(), [&](std::size_t batch) {
        batches_.back().for_each_meeting(batches_[batch], [&](const auto& leaf, const auto& other) {
            for_each_doubtful_pair(reaching(call, leaf, other.box).items(),
                                   reaching(batch, other, leaf.box).items(), &leaf == &other,
                                   try_pair);
        });
    });
    Pairs pairs(found.begin(), found.end());
    std::ranges::sort(pairs);
    return pairs;
}

Pairs find_crossings(const Mesh& mesh) {
    const std::vector<std::uint32_t> with_area =
        indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
            return has_area(facet_of(mesh.positions, mesh.triangles[triangle]));
        });
    // Exact arithmetic is kept for the few pairs that are not clear by far more than rounding.
    const double clearance = 0x1p-32 * box_of_vertices(mesh).longest_side();
    Pairs pairs = ClearanceWatch(mesh, Fans(mesh), clearance).too_near(with_area);
    std::erase_if(pairs, [&](const auto& pair) {
        const Triangle& one = mesh.triangles[pair.first];
        const Triangle& other = mesh.triangles[pair.second];
        return !has_area(facet_of(mesh.positions, one)) ||
               !has_area(facet_of(mesh.positions, other)) ||
               !TrianglePair(mesh.positions, one, other).meet();
    });
    return pairs;
}

} // namespace isomarch
