#include <isomarch/measure.hpp>

#include "engine/geometry/shapes.hpp"
#include "engine/geometry/topology.hpp"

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

Extent extent_of(const Mesh& mesh) {
    constexpr std::size_t triangles_per_task = 8192;
    const glm::dvec3 apex = facet_of(mesh.positions, mesh.triangles.front()).a;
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

} // namespace

Measurements measure(const Mesh& mesh) {
    if (mesh.triangles.empty())
        return {};
    validate_indices(mesh);

    Extent extent;
    Components components;
    std::vector<Edge> border;
    tbb::parallel_invoke([&] { components = find_components(mesh); },
                         [&] { border = border_edges(mesh); }, [&] { extent = extent_of(mesh); });
    return {.area = extent.area,
            .volume = extent.volume,
            .closed = border.empty(),
            .bounds = bounds_of(mesh, components),
            .components = components.count,
            .genus = genus_of(mesh, components, border)};
}

} // namespace isomarch
