#include "engine/geometry/simplify/division.hpp"

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/box_tree.hpp"

#include <numeric>

namespace isomarch {
namespace {

/// A block of that size stays in a core's cache.
constexpr std::size_t vertices_per_block = 6000;

std::vector<std::uint32_t> block_of_each_vertex(const Mesh& mesh, int variant) {
    constexpr std::array cuts{0.5F, 0.42F, 0.61F, 0.35F, 0.55F, 0.67F, 0.46F};
    const auto box_of = [&](std::uint32_t vertex) {
        return Box{to_glm(mesh.positions[vertex]), to_glm(mesh.positions[vertex])};
    };
    const BoxTree tree(numbers_below(mesh.positions.size()), box_of,
                       {vertices_per_block, cuts[variant % cuts.size()]});
    std::vector leaves = tree.nodes();
    std::erase_if(leaves, std::not_fn(&BoxTree::Node::is_leaf));
    std::ranges::sort(leaves, {}, &BoxTree::Node::first);
    std::vector<std::uint32_t> blocks(mesh.positions.size());
    for_each_index(std::uint32_t(leaves.size()), [&](std::uint32_t block) {
        for (const std::uint32_t vertex : tree.numbers_in(leaves[block]))
            blocks[vertex] = block;
    });
    return blocks;
}

/// The places of `blocks`, sorted by block and otherwise as they were.
std::vector<std::uint32_t> order_by(const std::vector<std::uint32_t>& blocks) {
    std::vector<std::uint32_t> starts(std::ranges::max(blocks) + 2);
    for (const std::uint32_t block : blocks)
        ++starts[block + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> order(blocks.size());
    for (std::uint32_t place = 0; place < blocks.size(); ++place)
        order[starts[blocks[place]]++] = place;
    return order;
}

} // namespace

Division divide(Mesh& mesh, int variant) {
    const std::vector<std::uint32_t> blocks = block_of_each_vertex(mesh, variant);
    Division division;
    std::vector<std::uint32_t> new_vertices(blocks.size());
    tbb::parallel_invoke(
        [&] {
            const auto& order = division.old_vertices = order_by(blocks);
            division.blocks = gathered(blocks, order);
            for_each_index(std::uint32_t(order.size()),
                           [&](std::uint32_t vertex) { new_vertices[order[vertex]] = vertex; });
            mesh.positions = gathered(mesh.positions, order);
            for (MeshAttribute& attribute : mesh.attributes)
                attribute.values = gathered(attribute.values, order, attribute.components);
        },
        [&] {
            division.old_triangles =
                order_by(tabulated(mesh.triangles.size(), [&](std::size_t index) {
                    return blocks[mesh.triangles[index][0]];
                }));
        });
    mesh.triangles = tabulated(mesh.triangles.size(), [&](std::size_t index) {
        const auto [a, b, c] = mesh.triangles[division.old_triangles[index]];
        return Triangle{new_vertices[a], new_vertices[b], new_vertices[c]};
    });
    return division;
}

} // namespace isomarch
