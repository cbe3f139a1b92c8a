#include "engine/core/mesh/grid_mesh.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/core/mesh/world_space.hpp"

#include <algorithm>
#include <utility>

namespace isomarch {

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
                    const Affine& to_world, const Int3& origin) {
    const WorldSpace world(to_world);
    Mesh mesh{.triangles = large_copy_of(triangles), .vertex_gap = world.vertex_gap()};
    reserve_large(mesh.positions, vertices.size());
    reserve_large(mesh.normals, vertices.size());
    for (const GridVertex& vertex : vertices) {
        mesh.positions.push_back(world.position(to_glm(position_from(origin, vertex))));
        mesh.normals.push_back(world.normal(to_glm(vertex.normal)));
    }
    return mesh;
}

} // namespace isomarch
