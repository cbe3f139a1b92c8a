#include "engine/core/grid_mesh.hpp"

#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace isomarch {
namespace {

/// At most the least distance in the world between two points that are a step apart in the grid.
double shortest_step(const glm::dmat3& to_grid) {
    // Gershgorin's bound on the largest eigenvalue, which is exact for perpendicular axes.
    const glm::dmat3 squared = to_grid * glm::transpose(to_grid);
    double largest = 0;
    for (int column = 0; column < 3; ++column)
        largest = std::max(largest, glm::dot(glm::abs(squared[column]), glm::dvec3(1)));
    return 1 / std::sqrt(largest);
}

} // namespace

GridMesh merge_copies(std::span<const GridVertex> vertices, std::span<const Triangle> triangles) {
    std::vector<std::pair<Float3, std::uint32_t>> by_position(vertices.size());
    for (std::uint32_t copy = 0; copy < vertices.size(); ++copy) {
        const auto [x, y, z] = vertices[copy].position;
        by_position[copy] = {{z, y, x}, copy};
    }
    std::ranges::sort(by_position);

    GridMesh merged{{}, {triangles.begin(), triangles.end()}};
    std::vector<std::uint32_t> new_number(vertices.size());
    for (const auto& [position, copy] : by_position) {
        if (merged.vertices.empty() || merged.vertices.back().position != vertices[copy].position)
            merged.vertices.push_back(vertices[copy]);
        new_number[copy] = std::uint32_t(merged.vertices.size() - 1);
    }
    for (Triangle& triangle : merged.triangles)
        for (std::uint32_t& vertex : triangle)
            vertex = new_number[vertex];
    return merged;
}

Mesh to_world_space(std::span<const GridVertex> vertices, std::span<const Triangle> triangles,
                    const Affine& to_world) {
    const glm::dmat3 to_grid = glm::inverse(glm::dmat3(to_glm(to_world)));
    const glm::dmat3 normal_matrix = glm::transpose(to_grid);
    constexpr double least_fraction = 1.0 / 1024;

    Mesh mesh{.triangles = {triangles.begin(), triangles.end()},
              .resolution = least_fraction * shortest_step(to_grid)};
    mesh.positions.reserve(vertices.size());
    mesh.normals.reserve(vertices.size());
    for (const GridVertex& vertex : vertices) {
        const auto [x, y, z] = vertex.position;
        mesh.positions.push_back(to_world.apply({x, y, z}));
        const glm::dvec3 normal = normal_matrix * glm::dvec3(to_glm(vertex.normal));
        mesh.normals.push_back(to_array(glm::vec3(glm::normalize(normal))));
    }
    return mesh;
}

} // namespace isomarch
