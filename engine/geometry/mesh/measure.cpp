#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/running_measure.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>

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
    return {.area = extent.area,
            .volume = extent.volume,
            .closed = border.empty(),
            .bounds = bounds_of(mesh, components),
            .components = components.count,
            .genus = genus_of(mesh, components, border)};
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
