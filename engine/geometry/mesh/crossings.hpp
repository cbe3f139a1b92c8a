#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <unordered_map>
#include <utility>
#include <vector>

namespace isomarch {

/// Whether an edge of one passes through the other. The vertices that they share do not count.
bool pierce(const std::vector<Double3>& positions, const Triangle& one, const Triangle& other);

/// Finds a mesh's triangles by their place, in a grid of cubes. It refers to the mesh.
class TriangleGrid {
public:
    TriangleGrid(const Mesh& mesh, double cube_edge);

    /// The pairs that pierce each other. Call it before any triangle has moved.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> crossings() const;
    /// Those whose boxes meet this one, in ascending order.
    std::vector<std::uint32_t> near(const Box& box) const;
    void note_move(std::uint32_t triangle);
    Box box_of(std::uint32_t triangle) const;

private:
    /// A cube's number, and a triangle whose box reaches into it. Cubes far apart may share one.
    using Entry = std::pair<std::uint32_t, std::uint32_t>;

    std::uint32_t cube_at(const glm::dvec3& point) const;
    template <typename Visit>
    void for_each_cube(const Box& box, const Visit& visit) const;

    const Mesh& mesh_;
    glm::dvec3 origin_;
    double cubes_per_unit_;
    std::vector<Entry> entries_;
    std::unordered_multimap<std::uint32_t, std::uint32_t> moved_;
};

} // namespace isomarch
