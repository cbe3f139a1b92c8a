#pragma once

#include <isomarch/mesh.hpp>

#include <cstdint>
#include <optional>

namespace isomarch {

struct MeshCheck {
    /// No edge has just one triangle.
    bool closed = true;
    /// No edge has more than two, and the triangles at each vertex are one fan.
    bool manifold = true;
    /// Neighbours are wound alike, and a closed shell faces inward only as a cavity of another.
    bool oriented = true;
    std::uint64_t components = 0;
    /// Of a manifold whose neighbours are wound alike.
    std::optional<std::uint64_t> genus{};
    /// Of a closed mesh whose neighbours are wound alike. It is negative if that is inside out.
    std::optional<double> volume{};
    /// The pairs of triangles that have more in common than a shared vertex or edge.
    std::uint64_t self_intersections = 0;
    /// Those without an area.
    std::uint64_t degenerate_triangles = 0;

    [[nodiscard]] bool is_sound() const {
        return closed && manifold && oriented && self_intersections + degenerate_triangles == 0;
    }
};

/// Looks for what would keep a mesh from being printed or filled with tetrahedra, with exact
/// arithmetic. Borders are first joined where their vertices are at the very same place, since
/// files repeat vertices for facets, creases and textures. Separate surfaces may share vertices,
/// and triangles that they run opposite ways, as touching parts do. Throws if the mesh is not
/// finite.
[[nodiscard]] MeshCheck check_mesh(const Mesh& mesh);

} // namespace isomarch
