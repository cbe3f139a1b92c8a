#include "engine/core/tiles/welder.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <limits>
#include <utility>

namespace isomarch {
namespace {

constexpr int cells_around_an_edge = 4;

/// How many of a box's cells have the edge that a vertex lies on.
int cells_at(const Double3& position, const Region& box) {
    int cells = cells_around_an_edge;
    for (int axis = 0; axis < 3; ++axis)
        if (const double along = position[axis] - box.origin[axis];
            along == 0 || along == box.size[axis] - 1)
            cells /= 2;
    return cells;
}

std::uint64_t edge_at(const Double3& position, const Region& box) {
    std::uint64_t lower_sample = 0;
    int direction = 0;
    for (int axis = 2; axis >= 0; --axis) {
        const double along = position[axis] - box.origin[axis];
        lower_sample = lower_sample * box.size[axis] + std::uint64_t(along);
        if (along != std::floor(along))
            direction = axis;
    }
    return 3 * lower_sample + direction;
}

} // namespace

Mesh TileMesh::to_piece() && {
    if (first_new == 0)
        return std::move(mesh);
    std::size_t kept = 0;
    for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex)
        if (numbers[vertex] >= first_new) {
            mesh.positions[kept] = mesh.positions[vertex];
            mesh.normals[kept++] = mesh.normals[vertex];
        }
    mesh.positions.resize(kept);
    mesh.normals.resize(kept);
    for (Triangle& triangle : mesh.triangles)
        for (std::uint32_t& vertex : triangle)
            vertex = numbers[vertex];
    return std::move(mesh);
}

TileMesh Welder::add(const GridMesh& mesh, const Int3& origin, const Region& tile) {
    TileMesh welded{to_world_space(mesh.vertices, mesh.triangles, to_world_, origin),
                    {},
                    vertex_count_,
                    tile,
                    to_world_};
    welded.numbers.reserve(mesh.vertices.size());
    for (const GridVertex& vertex : mesh.vertices)
        welded.numbers.push_back(number_at(position_from(origin, vertex), tile));
    return welded;
}

TileMesh Welder::add(Mesh mesh, const Region& tile) {
    const glm::dmat4 to_world = to_glm(to_world_);
    const glm::dmat3 to_steps = glm::inverse(glm::dmat3(to_world)) * double{steps_per_edge};
    TileMesh welded{std::move(mesh), {}, vertex_count_, tile, to_world_};
    welded.numbers.reserve(welded.mesh.positions.size());
    for (const Double3& position : welded.mesh.positions) {
        const glm::dvec3 steps = to_steps * (to_glm(position) - glm::dvec3(to_world[3]));
        welded.numbers.push_back(
            number_at(to_array(glm::floor(steps + 0.5) / double{steps_per_edge}), tile));
    }
    return welded;
}

std::uint32_t Welder::number_at(const Double3& position, const Region& tile) {
    const int cells = cells_at(position, tile);
    return cells == cells_around_an_edge ? new_number() : shared_number(position, cells);
}

std::uint32_t Welder::new_number() {
    if (vertex_count_ == std::numeric_limits<std::uint32_t>::max())
        fail(ErrorCode::too_large,
             "the mesh has over {} vertices, the most that its indices can number; mesh the "
             "volume in parts, or use fewer samples",
             vertex_count_);
    return vertex_count_++;
}

std::uint32_t Welder::shared_number(const Double3& position, int cells_in_tile) {
    const auto [entry, is_new] = seam_.try_emplace(edge_at(position, whole_));
    Shared& shared = entry->second;
    if (is_new)
        shared = {new_number(), cells_at(position, whole_)};
    const std::uint32_t number = shared.number;
    shared.cells_to_come -= cells_in_tile;
    if (shared.cells_to_come == 0)
        seam_.erase(entry);
    return number;
}

} // namespace isomarch
