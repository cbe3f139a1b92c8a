#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include <cstdint>
#include <vector>

namespace isomarch {

/// A mesh's size, in its own units, and its topology.
struct Measurements {
    double area = 0;
    /// Meaningful when `closed`. Cavities count against it, and an inside-out mesh's is negative.
    double volume = 0;
    /// Whether every edge is run as often one way as the other, so that there is no border.
    bool closed = true;
    /// All zero for an empty mesh.
    Bounds bounds{};
    /// Connected surfaces. A hollow ball has two.
    std::uint64_t components = 0;
    /// The handles of all components together; a hole with a border is not one. Meaningful for
    /// manifolds, as all extracted and finished meshes are.
    std::uint64_t genus = 0;
};

/// Triangles are joined where they share vertex numbers, and unused vertices are ignored. Throws if
/// a triangle names a vertex that does not exist.
Measurements measure(const Mesh& mesh);

struct ThinWalls {
    /// The numbers of those that have any of the area.
    std::vector<std::uint32_t> triangles{};
    /// From which it is less than the thickness, straight inward, to a triangle that faces the
    /// other way.
    double area = 0;
};

/// Throws if the thickness is no length above 0, or the mesh is not finite.
[[nodiscard]] ThinWalls find_thin_walls(const Mesh& mesh, double thickness,
                                        const Progress& progress = {});

} // namespace isomarch
