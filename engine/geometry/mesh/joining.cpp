#include "engine/geometry/mesh/joining.hpp"

#include "engine/geometry/parallel.hpp"

#include <tbb/parallel_sort.h>

#include <tuple>

namespace isomarch {
namespace {

/// Joins the vertices at each place to the first of them, but for those that `stays_apart` from the
/// one before. They come in the order of their `rank`.
template <typename Rank, typename StaysApart>
void join_vertices(Mesh& mesh, const Rank& rank, const StaysApart& stays_apart) {
    auto order = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
        return std::tuple(mesh.positions[vertex], rank(vertex), std::uint32_t(vertex));
    });
    tbb::parallel_sort(order);
    std::vector<std::uint32_t> joined(order.size());
    for (std::size_t first = 0, index = 0; index < order.size(); ++index) {
        const auto& [position, own_rank, vertex] = order[index];
        if (position != std::get<0>(order[first]))
            first = index;
        const bool is_apart =
            index == first || stays_apart(std::get<1>(order[index - 1]), own_rank);
        joined[vertex] = is_apart ? vertex : std::get<2>(order[first]);
    }
    for (Triangle& triangle : mesh.triangles)
        for (std::uint32_t& vertex : triangle)
            vertex = joined[vertex];
}

} // namespace

void append(Mesh& mesh, const Mesh& more) {
    const auto first = std::uint32_t(mesh.positions.size());
    mesh.vertex_gap = first == 0 ? more.vertex_gap : std::min(mesh.vertex_gap, more.vertex_gap);
    mesh.attributes.clear();
    mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
    mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
    mesh.on_crease.insert(mesh.on_crease.end(), more.on_crease.begin(), more.on_crease.end());
    if (mesh.normals.size() != mesh.positions.size())
        mesh.normals.clear();
    if (mesh.on_crease.size() != mesh.positions.size())
        mesh.on_crease.clear();
    for (const auto& [a, b, c] : more.triangles)
        mesh.triangles.push_back({first + a, first + b, first + c});
}

void join_all(Mesh& mesh) {
    join_vertices(mesh, [](std::size_t) { return false; }, std::not_equal_to());
}

void join_borders(Mesh& mesh) {
    const std::vector<bool> on_border = border_vertices(mesh);
    join_vertices(
        mesh, [&](std::size_t vertex) { return !on_border[vertex]; },
        [](bool, bool is_inner) { return is_inner; });
}

void join_components(Mesh& mesh) {
    const Components components = find_components(mesh);
    const auto part_of = [&](std::size_t vertex) { return components.of_vertex[vertex]; };
    const auto parts = tabulated(mesh.triangles.size(), [&](std::size_t index) {
        return part_of(mesh.triangles[index][0]);
    });
    join_vertices(mesh, part_of, std::equal_to());
    auto order = tabulated(mesh.triangles.size(), [&](std::size_t index) {
        Triangle corners = mesh.triangles[index];
        std::ranges::rotate(corners, std::ranges::min_element(corners));
        const auto [a, b, c] = corners;
        return std::tuple(Triangle{a, std::min(b, c), std::max(b, c)}, b < c, parts[index], index);
    });
    tbb::parallel_sort(order);
    for (std::size_t place = 1; place < order.size(); ++place) {
        const auto& [corners, winding, part, index] = order[place];
        const auto& [last_corners, last_winding, last_part, last_index] = order[place - 1];
        if (corners == last_corners && winding != last_winding && part != last_part)
            mesh.triangles[index] = {};
    }
}

} // namespace isomarch
