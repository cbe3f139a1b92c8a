#include "engine/geometry/mesh/topology.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace isomarch {
namespace {

/// Union-find in which a vertex's parent never has a higher number than itself.
class VertexSets {
public:
    explicit VertexSets(std::size_t vertex_count) : parents_(vertex_count, none) {}

    template <typename... Vertices>
    void join(Vertices... vertices) {
        const std::array roots{root(vertices)...};
        const std::uint32_t lowest = std::ranges::min(roots);
        for (const std::uint32_t top : roots)
            parents_[top] = lowest;
    }

    Components numbered() && {
        Components components{std::move(parents_)};
        auto& numbers = components.of_vertex;
        for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex)
            if (const std::uint32_t parent = numbers[vertex]; parent != none)
                numbers[vertex] = parent == vertex ? components.count++ : numbers[parent];
        return components;
    }

private:
    std::uint32_t root(std::uint32_t vertex) {
        if (parents_[vertex] == none)
            return parents_[vertex] = vertex;
        while (parents_[vertex] != vertex) {
            parents_[vertex] = parents_[parents_[vertex]];
            vertex = parents_[vertex];
        }
        return vertex;
    }

    std::vector<std::uint32_t> parents_;
};

/// Zero for a vertex whose edges all cancel, going out and coming in. On a manifold's border it is
/// never zero, and where several borders meet it is by a chance of one in 2^64.
std::vector<std::uint64_t> edge_balances(const Mesh& mesh) {
    std::vector<std::uint64_t> balances(mesh.positions.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        balances[a] += scramble(b) - scramble(c);
        balances[b] += scramble(c) - scramble(a);
        balances[c] += scramble(a) - scramble(b);
    }
    return balances;
}

} // namespace

void validate_geometry(const Mesh& mesh) {
    validate_indices(mesh);
    for (const Triangle& triangle : mesh.triangles)
        for (const std::uint32_t vertex : triangle)
            if (const auto& [x, y, z] = mesh.positions[vertex]; !std::isfinite(x + y + z))
                fail(ErrorCode::invalid_argument, "vertex {} at ({}, {}, {}) is not finite", vertex,
                     x, y, z);
}

std::vector<Edge> border_edges(const Mesh& mesh) {
    // Only edges between unbalanced vertices need pairing, and they are few.
    const std::vector<std::uint64_t> balances = edge_balances(mesh);
    if (std::ranges::all_of(balances, [](std::uint64_t balance) { return balance == 0; }))
        return {};
    std::vector<Edge> forward;
    std::vector<Edge> backward;
    for (const Triangle& triangle : mesh.triangles)
        for (int corner = 0; corner < 3; ++corner) {
            const Edge edge{triangle[corner], triangle[(corner + 1) % 3]};
            if (balances[edge.from] != 0 && balances[edge.to] != 0) {
                forward.push_back(edge);
                backward.push_back({edge.to, edge.from});
            }
        }

    const auto key = [](const Edge& edge) { return std::uint64_t(edge.from) << 32 | edge.to; };
    std::ranges::sort(forward, {}, key);
    std::ranges::sort(backward, {}, key);
    std::vector<Edge> border;
    std::ranges::set_difference(forward, backward, std::back_inserter(border), {}, key, key);
    return border;
}

std::vector<bool> border_vertices(const Mesh& mesh) {
    std::vector<bool> on_border(mesh.positions.size());
    for (const Edge& edge : border_edges(mesh))
        on_border[edge.from] = true;
    return on_border;
}

std::uint32_t count_loops(const std::vector<Edge>& edges, std::size_t vertex_count) {
    VertexSets sets(vertex_count);
    for (const Edge& edge : edges)
        sets.join(edge.from, edge.to);
    return std::move(sets).numbered().count;
}

Components find_components(const Mesh& mesh) {
    VertexSets sets(mesh.positions.size());
    for (const auto& [a, b, c] : mesh.triangles)
        sets.join(a, b, c);
    return std::move(sets).numbered();
}

} // namespace isomarch
