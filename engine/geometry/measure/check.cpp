#include <isomarch/check.hpp>
#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/mesh/joining.hpp"
#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/crossings.hpp"
#include "engine/geometry/search/predicates.hpp"
#include "engine/geometry/search/solid.hpp"

#include <tuple>

namespace isomarch {
namespace {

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

/// Whether a shell faces inward with no solid around it.
bool has_inside_out_shell(const Mesh& mesh) {
    const Shells shells = find_shells(mesh);
    if (std::ranges::none_of(shells.list, &Shell::is_cavity))
        return false;
    const Solid solid(facets_of(mesh));
    const std::vector<Facet> largest = largest_facets(mesh, shells);
    return !indices_where(largest.size(), [&](std::uint32_t shell) {
                const Facet& facet = largest[shell];
                const glm::dvec3 aside =
                    glm::normalize(facet.normal()) * (facet.least_height() / 4096);
                return shells.list[shell].is_cavity() &&
                       solid.winding_number(facet.centroid() + aside) < -0.5;
            }).empty();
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
    check.oriented = is_wound_alike && !has_inside_out_shell(mesh);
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
        join_components(joined);
    check.self_intersections = find_crossings(joined).size();
    return check;
}

} // namespace isomarch
