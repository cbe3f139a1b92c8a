#include "engine/geometry/mesh/shells.hpp"

#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"

#include <utility>

namespace isomarch {

Shells find_shells(const Mesh& mesh) {
    Shells shells;
    tbb::parallel_invoke(
        [&] {
            Components components = find_components(mesh);
            shells.list.resize(components.count);
            shells.of_vertex = std::move(components.of_vertex);
        },
        [&] { shells.on_border = border_vertices(mesh); });
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        Shell& shell = shells.list[shells.of_vertex[vertex]];
        shell.anchor = to_glm(mesh.positions[vertex]);
        shell.box.include(shell.anchor);
        shell.closed = shell.closed && !shells.on_border[vertex];
        ++shell.vertex_count;
    }
    for (const Triangle& triangle : mesh.triangles) {
        Shell& shell = shells.list[shells.of_vertex[triangle[0]]];
        const Facet facet = facet_of(mesh.positions, triangle);
        shell.area += facet.area();
        shell.volume += facet.volume_from(shell.anchor);
    }
    return shells;
}

std::vector<Facet> largest_facets(const Mesh& mesh, const Shells& shells) {
    std::vector<Facet> largest(shells.list.size());
    for (const Triangle& triangle : mesh.triangles) {
        Facet& own = largest[shells.of_vertex[triangle[0]]];
        own = std::ranges::max(own, facet_of(mesh.positions, triangle), {}, &Facet::area);
    }
    return largest;
}

Walls closed_shells_as_parts(const Mesh& mesh, const Shells& shells,
                             std::uint32_t fewest_vertices) {
    const auto sides_of = [&](std::size_t triangle) {
        const std::uint32_t number = shells.of_vertex[mesh.triangles[triangle][0]];
        const Shell& shell = shells.list[number];
        return Sides{shell.closed && shell.vertex_count >= fewest_vertices ? number + 1
                                                                           : background};
    };
    return {tabulated(mesh.triangles.size(), sides_of), std::uint32_t(shells.list.size() + 1)};
}

} // namespace isomarch
