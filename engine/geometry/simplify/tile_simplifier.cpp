#include "engine/geometry/simplify/tile_simplifier.hpp"

#include "engine/geometry/mesh/joining.hpp"
#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/simplify/simplify.hpp"

#include <glm/matrix.hpp>

namespace isomarch {
namespace {

/// More would hold less in memory, and leave more triangles in the end.
constexpr double tiles_share = 1.0 / 3;
/// In steps. Triangles that stay within their tiles cannot cross those of others.
constexpr double tile_margin = 1.0 / 16;

} // namespace

double simplify_tile(TileMesh& tile, double tolerance) {
    Mesh& mesh = tile.mesh;
    mesh.normals = std::vector<Float3>();
    drop_unused_vertices(mesh);
    const glm::dvec3 first = to_glm(tile.box.origin);
    const Box room = Box{first, first + glm::dvec3(to_glm(tile.box.size) - 1)}.grown(-tile_margin);
    const auto is_within =
        [room, to_grid = glm::inverse(to_glm(tile.to_world))](const glm::dvec3& place) {
            return room.square_distance(to_grid * glm::dvec4(place, 1)) == 0;
        };
    return simplify(mesh, nullptr, {0, tolerance, is_within}, limits_of(mesh), {});
}

void TileSimplifier::add(TileMesh tile) {
    if (tile.mesh.triangles.empty())
        return;
    deviation_ = std::max(deviation_, simplify_tile(tile, tiles_share * tolerance_));
    append(mesh_, tile.mesh);
}

Mesh TileSimplifier::take_mesh() {
    join_borders(mesh_);
    drop_unused_vertices(mesh_);
    return std::move(mesh_);
}

} // namespace isomarch
