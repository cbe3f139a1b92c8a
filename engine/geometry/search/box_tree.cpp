#include "engine/geometry/search/box_tree.hpp"

#include "engine/geometry/parallel.hpp"

#include <tbb/concurrent_vector.h>

#include <optional>
#include <utility>

namespace isomarch {
namespace {

/// A box's centre. Floats are enough to sort by, and twice as fast to move.
struct Site {
    Float3 point;
    std::uint32_t number;
};

struct SiteBounds {
    Float3 lower;
    Float3 upper;
};

SiteBounds bounds_of_sites(std::span<const Site> sites) {
    glm::vec3 lower = to_glm(sites[0].point);
    glm::vec3 upper = lower;
    for (const Site& site : sites) {
        lower = glm::min(lower, to_glm(site.point));
        upper = glm::max(upper, to_glm(site.point));
    }
    return {to_array(lower), to_array(upper)};
}

/// Returns how many come first. Unlike std::partition, it has no branch to mispredict.
std::size_t put_lower_first(std::span<Site> sites, int axis, float place) {
    std::size_t before = 0;
    for (Site& site : sites) {
        const bool is_before = site.point[axis] < place;
        std::swap(site, sites[before]);
        before += std::size_t(is_before);
    }
    return before;
}

struct TreeBuilder {
    const std::function<Box(std::uint32_t)>& box_of;
    BoxTree::Shape shape;
    std::vector<Site> sites;
    tbb::concurrent_vector<BoxTree::Node> nodes{};

    /// Measuring the sites costs as much as cutting them, so bounds serve for as long as they cut
    /// well.
    void build(BoxTree::Node& node, const std::optional<SiteBounds>& inherited) {
        const std::span own = std::span(sites).subspan(node.first, node.count);
        if (own.size() <= shape.leaf_size) {
            for (const Site& site : own)
                node.box.include(box_of(site.number));
            return;
        }
        const SiteBounds bounds = inherited ? *inherited : bounds_of_sites(own);
        const Float3 extent = to_array(to_glm(bounds.upper) - to_glm(bounds.lower));
        const int axis = int(std::ranges::max_element(extent) - extent.begin());
        const float place = bounds.lower[axis] + shape.cut * extent[axis];
        auto before = std::uint32_t(put_lower_first(own, axis, place));
        const std::uint32_t fewer = std::min(before, node.count - before);
        if (inherited && fewer <= node.count / 8) {
            build(node, std::nullopt);
            return;
        }
        if (fewer == 0)
            before = node.count / 2;
        std::array halves{bounds, bounds};
        halves[0].upper[axis] = halves[1].lower[axis] = place;

        const auto children = nodes.grow_by({BoxTree::Node{{}, node.first, before},
                                             {{}, node.first + before, node.count - before}});
        node.child = std::uint32_t(children - nodes.begin());
        const auto build_left = [&] { build(children[0], halves[0]); };
        const auto build_right = [&] { build(children[1], halves[1]); };
        if (own.size() > 4096) {
            tbb::parallel_invoke(build_left, build_right);
        } else {
            build_left();
            build_right();
        }
        node.box = children[0].box;
        node.box.include(children[1].box);
    }
};

} // namespace

BoxTree::BoxTree(std::vector<std::uint32_t> numbers,
                 const std::function<Box(std::uint32_t)>& box_of, const Shape& shape)
    : numbers_(std::move(numbers)) {
    const glm::dvec3 origin = numbers_.empty() ? glm::dvec3(0) : box_of(numbers_[0]).center();
    TreeBuilder builder{box_of, shape, tabulated(numbers_.size(), [&](std::size_t index) {
                            const std::uint32_t number = numbers_[index];
                            return Site{to_array(glm::vec3(box_of(number).center() - origin)),
                                        number};
                        })};
    builder.build(*builder.nodes.push_back({{}, 0, std::uint32_t(numbers_.size())}), std::nullopt);
    nodes_ = tabulated(builder.nodes.size(), [&](std::size_t node) { return builder.nodes[node]; });
    for_each_index(numbers_.size(),
                   [&](std::size_t index) { numbers_[index] = builder.sites[index].number; });
}

std::vector<std::uint32_t> numbers_below(std::size_t count) {
    return tabulated(count, [](std::size_t number) { return std::uint32_t(number); });
}

} // namespace isomarch
