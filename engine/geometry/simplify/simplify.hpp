#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include "engine/geometry/finish/limits.hpp"
#include "engine/geometry/mesh/walls.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <functional>

namespace isomarch {

struct SimplifyGoal {
    std::size_t triangles = 0;
    /// How far the surface may move; zero for any distance.
    double tolerance = 0;
    /// For a piece of a mesh: where its vertices may go. None then merges into one on a border,
    /// which might make an edge that the next piece makes too.
    std::function<bool(const glm::dvec3&)> is_within_piece{};
};

/// Collapses edges, the least harmful first, until the goal is met or no edge can go. After Garland
/// and Heckbert, "Surface Simplification Using Quadric Error Metrics" (1997). With a tolerance it
/// returns how far the surface has moved. The mesh must have no unused vertices, and `walls` is
/// null for a plain one.
double simplify(Mesh& mesh, Walls* walls, const SimplifyGoal& goal, const Limits& limits,
                const Progress& progress);

} // namespace isomarch
