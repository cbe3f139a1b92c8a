#include "engine/geometry/finish/restore.hpp"

#include "engine/geometry/finish/mover.hpp"
#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"

#include <glm/matrix.hpp>

namespace isomarch {
namespace {

constexpr int most_rounds = 24;
constexpr double volume_tolerance = 0.005;
/// A smaller part, in cells, is not waited for.
constexpr double least_cells = 27;
/// Both sides of a wall ask for the whole of what they lack, which would overshoot.
constexpr double damping = 0.7;
constexpr double most_cells_a_round = 0.1;

/// How far each part wants its walls further out. Empty if all are content.
std::vector<double> wanted_offsets(const Mesh& mesh, const Walls& walls,
                                   std::span<const double> volumes) {
    std::vector<double> areas(walls.part_count);
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const double area = facet_of(mesh.positions, mesh.triangles[index]).area();
        areas[walls.sides[index].inside] += area;
        areas[walls.sides[index].outside] += area;
    }
    const double cell_volume = std::abs(glm::determinant(walls.cell));
    const double most =
        most_cells_a_round * std::min({glm::length(walls.cell[0]), glm::length(walls.cell[1]),
                                       glm::length(walls.cell[2])});
    const std::vector<double> now = part_volumes(mesh, walls);
    std::vector<double> offsets(walls.part_count);
    bool are_content = true;
    for (std::uint32_t part = 1; part < walls.part_count; ++part) {
        const double lack = volumes[part] - now[part];
        offsets[part] = areas[part] > 0 ? std::clamp(damping * lack / areas[part], -most, most) : 0;
        are_content = are_content && (volumes[part] < least_cells * cell_volume ||
                                      std::abs(lack) < volume_tolerance * volumes[part]);
    }
    return are_content ? std::vector<double>() : offsets;
}

/// Each vertex goes by the mean of its triangles' offsets, weighted by area.
void offset_walls(const Mesh& mesh, const Walls& walls, const std::vector<double>& offsets,
                  std::vector<Double3>& goals) {
    std::vector<glm::dvec4> sums(goals.size(), glm::dvec4(0));
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        const glm::dvec3 normal = facet_of(mesh.positions, mesh.triangles[index]).normal();
        const auto [inside, outside] = walls.sides[index];
        for (const std::uint32_t vertex : mesh.triangles[index])
            sums[vertex] +=
                glm::dvec4((offsets[inside] - offsets[outside]) * normal, glm::length(normal));
    }
    for_each_index(goals.size(), [&](std::size_t vertex) {
        goals[vertex] =
            to_array(to_glm(mesh.positions[vertex]) + glm::dvec3(sums[vertex]) / sums[vertex].w);
    });
}

} // namespace

void restore_volumes(Mesh& mesh, const Walls& walls, std::span<const double> volumes,
                     double min_height, const Progress& progress) {
    Mover mover(mesh, min_height, false);
    for (int round = 0; round < most_rounds; ++round) {
        report(progress, "restoring volumes", double(round) / most_rounds);
        const std::vector<double> offsets = wanted_offsets(mesh, walls, volumes);
        if (offsets.empty())
            return;
        offset_walls(mesh, walls, offsets, mover.goals());
        mover.move();
    }
}

} // namespace isomarch
