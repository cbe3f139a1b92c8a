#include "engine/geometry/finish/drop_shells.hpp"

#include "engine/core/report.hpp"
#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/search/solid.hpp"

#include <tuple>
#include <utility>

namespace isomarch {
namespace {

/// A flag for each shell.
using Kept = std::vector<bool>;

/// Shells do not cross, so one vertex tells whether a whole shell lies in this.
template <typename Predicate>
Solid solid_of(const Mesh& mesh, const Shells& shells, const Predicate& is_chosen) {
    std::vector<Facet> facets;
    for (const Triangle& triangle : mesh.triangles)
        if (is_chosen(shells.of_vertex[triangle[0]]))
            facets.push_back(facet_of(mesh.positions, triangle));
    return Solid(facets);
}

void fill_cavities(const Mesh& mesh, const Shells& shells, Kept& kept) {
    if (std::ranges::none_of(shells.list, &Shell::is_cavity))
        return;
    const Solid cavities =
        solid_of(mesh, shells, [&](std::size_t shell) { return shells.list[shell].is_cavity(); });
    for (std::size_t shell = 0; shell < kept.size(); ++shell)
        kept[shell] =
            !shells.list[shell].is_cavity() && !cavities.contains(shells.list[shell].anchor);
}

void keep_largest(const Shells& shells, Kept& kept) {
    // A folded cavity can have more area than the shell around it.
    const auto merit = [&](std::size_t shell) {
        return std::tuple(bool(kept[shell]), !shells.list[shell].is_cavity(),
                          shells.list[shell].area);
    };
    std::size_t largest = 0;
    for (std::size_t shell = 1; shell < kept.size(); ++shell)
        if (merit(shell) > merit(largest))
            largest = shell;
    for (std::size_t shell = 0; shell < kept.size(); ++shell)
        kept[shell] = kept[shell] && shell == largest;
}

Kept choose_shells(const Mesh& mesh, const Shells& shells, const FinishOptions& options) {
    Kept kept(shells.list.size(), true);
    if (options.fill_cavities)
        fill_cavities(mesh, shells, kept);
    if (options.largest)
        keep_largest(shells, kept);
    for (std::size_t shell = 0; shell < kept.size(); ++shell)
        kept[shell] = kept[shell] && shells.list[shell].box.longest_side() >= options.min_size;
    return kept;
}

/// One part's shells, and the walls that they are made of.
struct PartShells {
    std::uint32_t part;
    std::span<const std::uint32_t> walls;
    Mesh mesh;
    Shells shells = find_shells(mesh);
    Kept kept{};

    std::uint32_t shell_of(std::size_t triangle) const {
        return shells.of_vertex[mesh.triangles[triangle][0]];
    }

    /// Gives the background the part's side of each dropped shell of one kind.
    void leave(std::vector<Sides>& sides, bool cavities) const {
        for (std::size_t triangle = 0; triangle < walls.size(); ++triangle)
            if (const std::uint32_t shell = shell_of(triangle);
                !kept[shell] && shells.list[shell].is_cavity() == cavities) {
                auto& [inside, outside] = sides[walls[triangle]];
                (inside == part ? inside : outside) = background;
            }
    }

    void keep_lined_cavities(const std::vector<Sides>& sides) {
        Kept is_lined(kept.size());
        for (std::size_t triangle = 0; triangle < walls.size(); ++triangle)
            if (const auto [inside, outside] = sides[walls[triangle]];
                inside != background && outside != background && !kept[shell_of(triangle)])
                is_lined[shell_of(triangle)] = true;
        if (std::ranges::count(is_lined, true) == 0 || std::ranges::count(kept, true) == 0)
            return;
        const Solid left = solid_of(mesh, shells, [&](std::size_t shell) { return kept[shell]; });
        for (std::size_t shell = 0; shell < kept.size(); ++shell)
            if (is_lined[shell] && left.contains(shells.list[shell].anchor))
                kept[shell] = true;
    }
};

} // namespace

void drop_shells(Mesh& mesh, const FinishOptions& options) {
    const Shells shells = find_shells(mesh);
    const Kept kept = choose_shells(mesh, shells, options);
    std::erase_if(mesh.triangles,
                  [&](const Triangle& triangle) { return !kept[shells.of_vertex[triangle[0]]]; });
    drop_unused_vertices(mesh);
}

void drop_shells(Mesh& mesh, Walls& walls, const FinishOptions& options) {
    PartPicker picker(mesh, walls);
    std::vector<Sides> sides = walls.sides;
    std::vector<PartShells> hollow;
    for (std::uint32_t part = 1; part < walls.part_count; ++part) {
        report(options.progress, "sorting parts", double(part) / walls.part_count);
        PartShells own{part, picker.triangles_of(part), picker.mesh_of(part)};
        own.kept = choose_shells(own.mesh, own.shells, options);
        own.leave(sides, false);
        if (std::ranges::any_of(own.shells.list, &Shell::is_cavity))
            hollow.push_back(std::move(own));
    }
    for (PartShells& own : hollow)
        own.keep_lined_cavities(sides);
    for (const PartShells& own : hollow)
        own.leave(sides, true);

    walls.sides = std::move(sides);
    tidy_walls(mesh, walls);
}

} // namespace isomarch
