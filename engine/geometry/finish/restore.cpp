#include "engine/geometry/finish/restore.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"

#include <glm/matrix.hpp>

namespace isomarch {
namespace {

constexpr int most_restoring_rounds = 8;
constexpr double volume_tolerance = 0.005;
/// A smaller part, in cells, is not waited for.
constexpr double least_cells = 27;
/// Both sides of a wall between parts ask for the whole of what they lack, which would overshoot.
constexpr double shared_damping = 0.7;
constexpr double most_cells_a_round = 0.1;

struct Wants {
    /// How far each part wants its walls further out.
    std::vector<double> offsets;
    bool are_slight = true;
};

Wants find_wants(const Mesh& mesh, const Walls& walls, std::span<const double> volumes,
                 bool meets_slight) {
    const double cell_volume = std::abs(glm::determinant(walls.cell));
    const double most =
        most_cells_a_round * std::min({glm::length(walls.cell[0]), glm::length(walls.cell[1]),
                                       glm::length(walls.cell[2])});
    const PartSizes now = part_sizes(mesh, walls);
    Wants wants{std::vector<double>(walls.part_count)};
    for (std::uint32_t part = 1; part < walls.part_count; ++part) {
        const double lack = volumes[part] - now.volumes[part];
        const double whole = std::abs(volumes[part]);
        const bool is_slight = std::abs(lack) < volume_tolerance * whole;
        if (now.areas[part] > 0 && (meets_slight || !is_slight))
            wants.offsets[part] = std::clamp(lack / now.areas[part], -most, most);
        wants.are_slight = wants.are_slight && (is_slight || whole < least_cells * cell_volume);
    }
    return wants;
}

/// Each vertex goes by the mean of its triangles' offsets, weighted by area.
void offset_walls(Mesh& mesh, const Walls& walls, const Fans& fans,
                  const std::vector<double>& offsets) {
    const auto offset_of = [&](std::uint32_t triangle) {
        const auto [inside, outside] = walls.sides[triangle];
        return (offsets[inside] - offsets[outside]) * (outside == background ? 1 : shared_damping);
    };
    const auto moving = indices_where(mesh.positions.size(), [&](std::uint32_t vertex) {
        return std::ranges::any_of(fans[vertex], offset_of);
    });
    const auto goals = tabulated(moving.size(), [&](std::size_t index) {
        glm::dvec4 sum(0);
        for (const std::uint32_t triangle : fans[moving[index]]) {
            const glm::dvec3 normal = facet_of(mesh.positions, mesh.triangles[triangle]).normal();
            sum += glm::dvec4(offset_of(triangle) * normal, glm::length(normal));
        }
        return to_glm(mesh.positions[moving[index]]) + glm::dvec3(sum) / (sum.w > 0 ? sum.w : 1);
    });
    for_each_index(moving.size(), [&](std::size_t index) {
        mesh.positions[moving[index]] = to_array(goals[index]);
    });
}

} // namespace

Restored restore_volumes(Mesh& mesh, const Walls& walls, const Fans& fans,
                         std::span<const double> volumes) {
    Restored restored{std::vector<double>(walls.part_count)};
    for (int round = 0; round < most_restoring_rounds; ++round) {
        // Even slight wants are met once, since a thin wall's volume is the difference of two.
        const Wants wants = find_wants(mesh, walls, volumes, round == 0);
        if (round == 0 || !wants.are_slight) {
            offset_walls(mesh, walls, fans, wants.offsets);
            std::ranges::transform(restored.offsets, wants.offsets, restored.offsets.begin(),
                                   std::plus());
        }
        if (wants.are_slight)
            break;
        restored.were_lacking = true;
    }
    return restored;
}

} // namespace isomarch
