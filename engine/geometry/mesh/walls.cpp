#include "engine/geometry/mesh/walls.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"

#include <numeric>

namespace isomarch {

void tidy_walls(Mesh& mesh, Walls& walls) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < walls.sides.size(); ++index) {
        const auto [inside, outside] = walls.sides[index];
        const auto [a, b, c] = mesh.triangles[index];
        if (inside == outside)
            continue;
        mesh.triangles[count] = inside > outside ? Triangle{a, b, c} : Triangle{a, c, b};
        walls.sides[count++] = {std::max(inside, outside), std::min(inside, outside)};
    }
    mesh.triangles.resize(count);
    walls.sides.resize(count);
    drop_unused_vertices(mesh);
}

PartSizes part_sizes(const Mesh& mesh, const Walls& walls) {
    // Neighbours in the list mostly have the same sides, so few sums are left for one thread.
    struct Run {
        Sides sides;
        double volume = 0;
        double area = 0;
        std::uint32_t triangles = 0;
    };
    constexpr std::size_t per_task = 1 << 13;
    const std::size_t count = mesh.triangles.size();
    const auto tasks = tabulated(pieces_covering(count, per_task), [&](std::size_t task) {
        std::vector<Run> runs;
        for (auto index = task * per_task; index < std::min(count, (task + 1) * per_task);
             ++index) {
            if (walls.sides[index] == Sides{})
                continue;
            if (runs.empty() || runs.back().sides != walls.sides[index])
                runs.push_back({walls.sides[index]});
            const Facet facet = facet_of(mesh.positions, mesh.triangles[index]);
            runs.back().volume += facet.volume_from(to_glm(mesh.positions.front()));
            runs.back().area += facet.area();
            ++runs.back().triangles;
        }
        return runs;
    });

    const std::vector<double> zeros(walls.part_count);
    PartSizes sizes{zeros, zeros, std::vector<std::uint32_t>(walls.part_count)};
    for (const std::vector<Run>& runs : tasks)
        for (const Run& run : runs)
            for (const std::uint32_t part : {run.sides.inside, run.sides.outside}) {
                sizes.volumes[part] += part == run.sides.inside ? run.volume : -run.volume;
                sizes.areas[part] += run.area;
                sizes.triangles[part] += run.triangles;
            }
    return sizes;
}

PartPicker::PartPicker(const Mesh& mesh, const Walls& walls)
    : mesh_(mesh), walls_(walls), starts_(walls.part_count + 1), triangles_(2 * walls.sides.size()),
      numbers_(mesh.positions.size(), none) {
    for (const auto& [inside, outside] : walls.sides) {
        ++starts_[inside];
        ++starts_[outside];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto index = std::uint32_t(walls.sides.size()); index-- > 0;)
        for (const std::uint32_t part : {walls.sides[index].inside, walls.sides[index].outside})
            triangles_[--starts_[part]] = index;
}

Mesh PartPicker::mesh_of(std::uint32_t part) {
    Mesh own{.vertex_gap = mesh_.vertex_gap};
    own.triangles.reserve(triangles_of(part).size());
    for (const std::uint32_t index : triangles_of(part)) {
        Triangle& triangle = own.triangles.emplace_back(mesh_.triangles[index]);
        if (walls_.sides[index].outside == part)
            std::swap(triangle[1], triangle[2]);
        for (std::uint32_t& vertex : triangle) {
            if (numbers_[vertex] == none) {
                numbers_[vertex] = std::uint32_t(own.positions.size());
                own.positions.push_back(mesh_.positions[vertex]);
            }
            vertex = numbers_[vertex];
        }
    }
    for (const std::uint32_t index : triangles_of(part))
        for (const std::uint32_t vertex : mesh_.triangles[index])
            numbers_[vertex] = none;
    return own;
}

} // namespace isomarch
