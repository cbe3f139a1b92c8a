#include <isomarch/measure.hpp>

#include "engine/geometry/measure/running_measure.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>

#include <map>

#include <algorithm>

namespace isomarch {
namespace {

struct Extent {
    double area = 0;
    double volume = 0;
};

glm::dvec3 first_corner(const Mesh& mesh) {
    return facet_of(mesh.positions, mesh.triangles.front()).a;
}

Extent extent_of(const Mesh& mesh, const glm::dvec3& apex) {
    constexpr std::size_t triangles_per_task = 8192;
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, mesh.triangles.size(), triangles_per_task), Extent{},
        [&](const auto& range, Extent sum) {
            for (std::size_t index = range.begin(); index != range.end(); ++index) {
                const Facet facet = facet_of(mesh.positions, mesh.triangles[index]);
                sum.area += facet.area();
                sum.volume += facet.volume_from(apex);
            }
            return sum;
        },
        [](Extent sum, const Extent& more) {
            sum.area += more.area;
            sum.volume += more.volume;
            return sum;
        });
}

Bounds bounds_of(const Mesh& mesh, const Components& components) {
    Box box;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        if (components.of_vertex[vertex] != none)
            box.include(to_glm(mesh.positions[vertex]));
    return box.bounds();
}

/// A copy in which each fan of triangles has a vertex of its own, if two meet at a vertex where
/// cells were left out. Euler's formula would count that as a handle.
std::optional<Mesh> with_fans_parted(const Mesh& mesh, const std::vector<Edge>& border) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> fan_starts;
    for (const Edge& edge : border)
        fan_starts[edge.from].push_back(edge.to);
    std::erase_if(fan_starts, [](const auto& entry) { return entry.second.size() < 2; });
    if (fan_starts.empty())
        return std::nullopt;

    // A corner at such a vertex, by the vertex and the next one in its triangle.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> corners;
    const auto vertex_at = [&](std::size_t corner, std::size_t ahead) {
        return mesh.triangles[corner / 3][(corner + ahead) % 3];
    };
    for (std::size_t corner = 0; corner < 3 * mesh.triangles.size(); ++corner)
        if (fan_starts.contains(vertex_at(corner, 0)))
            corners[{vertex_at(corner, 0), vertex_at(corner, 1)}] = corner;

    Mesh parted{mesh.positions, {}, mesh.triangles};
    for (const auto& [vertex, starts] : fan_starts)
        for (std::uint32_t next : starts) {
            while (const auto found = corners.extract({vertex, next})) {
                const std::size_t corner = found.mapped();
                parted.triangles[corner / 3][corner % 3] = std::uint32_t(parted.positions.size());
                next = vertex_at(corner, 2);
            }
            parted.positions.push_back(mesh.positions[vertex]);
        }
    return parted;
}

/// From Euler's formula: V - E + F = 2 * components - 2 * genus - border loops.
std::uint64_t genus_of(const Mesh& mesh, const Components& components,
                       const std::vector<Edge>& border) {
    const std::int64_t vertices =
        std::ssize(mesh.positions) - std::ranges::count(components.of_vertex, none);
    const std::int64_t faces = std::ssize(mesh.triangles);
    const std::int64_t edges = (3 * faces + std::ssize(border)) / 2;
    const std::int64_t loops = border.empty() ? 0 : count_loops(border, mesh.positions.size());
    const std::int64_t twice =
        2 * std::int64_t(components.count) - loops - vertices + edges - faces;
    return std::max<std::int64_t>(twice / 2, 0);
}

/// Adds up to zero over edges that are run as often one way as the other, and over any others by a
/// chance of one in 2^64.
std::uint64_t balance_of(std::uint64_t from, std::uint64_t to) {
    return scramble(from << 32 | to) - scramble(to << 32 | from);
}

} // namespace

Measurements measure(const Mesh& mesh) {
    if (mesh.triangles.empty())
        return {};
    validate_indices(mesh);

    Extent extent;
    Components components;
    std::vector<Edge> border;
    tbb::parallel_invoke([&] { components = find_components(mesh); },
                         [&] { border = border_edges(mesh); },
                         [&] { extent = extent_of(mesh, first_corner(mesh)); });
    const std::optional<Mesh> parted = with_fans_parted(mesh, border);
    return {.area = extent.area,
            .volume = extent.volume,
            .closed = border.empty(),
            .bounds = bounds_of(mesh, components),
            .components = components.count,
            .genus = parted ? genus_of(*parted, find_components(*parted), border_edges(*parted))
                            : genus_of(mesh, components, border)};
}

void RunningMeasure::add(const TileMesh& tile) {
    if (tile.mesh.triangles.empty())
        return;
    if (!apex_)
        apex_ = first_corner(tile.mesh);
    const Extent extent = extent_of(tile.mesh, *apex_);
    area_ += extent.area;
    volume_ += extent.volume;
    for (const Double3& position : tile.mesh.positions)
        box_.include(to_glm(position));
    for (const Triangle& triangle : tile.mesh.triangles)
        for (int corner = 0; corner < 3; ++corner)
            edge_balance_ += balance_of(tile.numbers[triangle[corner]],
                                        tile.numbers[triangle[(corner + 1) % 3]]);
}

Measurements RunningMeasure::result() const {
    return {area_, volume_, edge_balance_ == 0, box_.empty() ? Bounds{} : box_.bounds()};
}

} // namespace isomarch
