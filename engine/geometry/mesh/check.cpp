#include <isomarch/check.hpp>
#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/crossings.hpp"
#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/mesh/predicates.hpp"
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

void join_borders(Mesh& mesh) {
    const std::vector<bool> on_border = border_vertices(mesh);
    join_vertices(
        mesh, [&](std::size_t vertex) { return !on_border[vertex]; },
        [](bool, bool is_inner) { return is_inner; });
}

/// Makes one vertex or triangle of each that separate surfaces share.
void join_parts(Mesh& mesh, const Components& components) {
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

struct FanFaults {
    bool is_open = false;
    bool is_not_manifold = false;
    bool is_wound_both_ways = false;
};

FanFaults faults_at(const Mesh& mesh, const Fans& fans, std::uint32_t vertex) {
    const std::span fan = fans[vertex];
    // Each triangle has two spokes: a neighbour, whether the edge leads to it, and its own place.
    std::vector<std::tuple<std::uint32_t, bool, std::uint32_t>> spokes;
    for (std::uint32_t place = 0; place < fan.size(); ++place)
        for (const std::uint32_t corner : mesh.triangles[fan[place]])
            if (corner != vertex)
                spokes.emplace_back(corner, corner == fans.neighbours(vertex)[place], place);
    std::ranges::sort(spokes);

    FanFaults faults;
    std::vector<Edge> joints;
    for (auto first = spokes.begin(), end = first; first != spokes.end(); first = end) {
        int balance = 0;
        for (; end != spokes.end() && std::get<0>(*end) == std::get<0>(*first); ++end) {
            joints.push_back({std::get<2>(*first), std::get<2>(*end)});
            balance += std::get<1>(*end) ? 1 : -1;
        }
        faults.is_open |= end - first == 1;
        faults.is_not_manifold |= end - first > 2;
        faults.is_wound_both_ways |= std::abs(balance) > 1;
    }
    faults.is_not_manifold |= count_loops(joints, fan.size()) > 1;
    return faults;
}

void check_topology(const Mesh& mesh, MeshCheck& check) {
    const Fans fans(mesh);
    const auto faults = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
        return faults_at(mesh, fans, std::uint32_t(vertex));
    });
    check.closed = std::ranges::none_of(faults, &FanFaults::is_open);
    check.manifold = std::ranges::none_of(faults, &FanFaults::is_not_manifold);
    const bool is_wound_alike = std::ranges::none_of(faults, &FanFaults::is_wound_both_ways);
    const Measurements measured = measure(mesh);
    check.components = measured.components;
    if (check.manifold && is_wound_alike)
        check.genus = measured.genus;
    if (measured.closed)
        check.volume = measured.volume;
    check.oriented = is_wound_alike && check.volume.value_or(0) >= 0;
}

} // namespace

MeshCheck check_mesh(const Mesh& mesh) {
    validate_geometry(mesh);
    MeshCheck check;
    check.degenerate_triangles =
        indices_where(mesh.triangles.size(), [&](std::uint32_t index) {
            return !has_area(facet_of(mesh.positions, mesh.triangles[index]));
        }).size();
    Mesh joined{mesh.positions, {}, mesh.triangles};
    drop_unused_vertices(joined);
    join_borders(joined);
    std::erase_if(joined.triangles, is_collapsed);
    drop_unused_vertices(joined);
    check_topology(joined, check);
    if (check.components > 1)
        join_parts(joined, find_components(joined));
    check.self_intersections = find_crossings(joined).size();
    return check;
}

} // namespace isomarch
