#pragma once

#include "compute/base/grid_vertex.hpp"

#include <isomarch/mesh.hpp>

#include <span>
#include <vector>

namespace isomarch {

struct GridMesh {
    std::vector<GridVertex> vertices;
    std::vector<Triangle> triangles;
};

/// Joins the copies that cells have made of a vertex. The vertices come out sorted by position.
GridMesh merge_copies(std::span<const GridVertex> vertices, std::span<const Triangle> triangles);

/// Where a vertex is in the grid if its position counts from the sample at `origin`. It is exact.
inline Double3 position_from(const Int3& origin, const GridVertex& vertex) {
    const auto [x, y, z] = vertex.position;
    return {double(origin[0]) + x, double(origin[1]) + y, double(origin[2]) + z};
}

/// The triangles must already be wound for `to_world`.
Mesh to_world_space(std::span<const GridVertex> vertices, std::span<const Triangle> triangles,
                    const Affine& to_world, const Int3& origin = {});

} // namespace isomarch
