#include "engine/geometry/finish/shells.hpp"

#include "engine/geometry/mesh/solid.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <utility>

namespace isomarch {
namespace {

template <typename Predicate>
void keep_shells(Mesh& mesh, const Shells& shells, const Predicate& keep) {
    std::vector<bool> kept;
    kept.reserve(shells.list.size());
    for (const Shell& shell : shells.list)
        kept.push_back(keep(shell));
    std::erase_if(mesh.triangles,
                  [&](const Triangle& triangle) { return !kept[shells.of_vertex[triangle[0]]]; });
    drop_unused_vertices(mesh);
}

} // namespace

Shells find_shells(const Mesh& mesh) {
    auto [of_vertex, count] = find_components(mesh);
    Shells shells{std::vector<Shell>(count), std::move(of_vertex), border_vertices(mesh)};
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

void fill_cavities(Mesh& mesh) {
    const Shells shells = find_shells(mesh);
    std::vector<Facet> walls;
    for (const Triangle& triangle : mesh.triangles)
        if (shells.list[shells.of_vertex[triangle[0]]].is_cavity())
            walls.push_back(facet_of(mesh.positions, triangle));
    if (walls.empty())
        return;

    // Shells do not cross, so one vertex tells where a whole shell lies.
    const Solid cavities(std::move(walls));
    keep_shells(mesh, shells, [&](const Shell& shell) {
        return !shell.is_cavity() && !cavities.contains(shell.anchor);
    });
}

void keep_largest(Mesh& mesh) {
    const Shells shells = find_shells(mesh);
    // A folded cavity can have more area than the shell around it.
    const auto largest = std::ranges::max_element(shells.list, {}, [](const Shell& shell) {
        return std::pair(!shell.is_cavity(), shell.area);
    });
    keep_shells(mesh, shells, [&](const Shell& shell) { return &shell == &*largest; });
}

void drop_smaller_than(Mesh& mesh, double min_size) {
    keep_shells(mesh, find_shells(mesh),
                [&](const Shell& shell) { return shell.box.longest_side() >= min_size; });
}

} // namespace isomarch
