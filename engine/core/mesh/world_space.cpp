#include "engine/core/mesh/world_space.hpp"

#include "compute/base/grid_vertex.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch {

WorldSpace::WorldSpace(const Affine& to_world)
    : axes_(to_glm(to_world)), origin_(to_glm(to_world)[3]),
      normal_matrix_(glm::transpose(glm::inverse(axes_))) {}

double WorldSpace::vertex_gap() const {
    // No step in the grid is shorter in the world than the largest eigenvalue allows. Gershgorin's
    // bound on that is exact for perpendicular axes.
    const glm::dmat3 squared = glm::transpose(normal_matrix_) * normal_matrix_;
    double largest = 0;
    for (int column = 0; column < 3; ++column)
        largest = std::max(largest, glm::dot(glm::abs(squared[column]), glm::dvec3(1)));
    return 1 / (steps_per_edge * std::sqrt(largest));
}

Mesh turned(Mesh mesh, const Affine& turn) {
    const glm::dmat3 matrix(to_glm(turn));
    for (Double3& position : mesh.positions)
        position = turn.apply(position);
    for (Float3& normal : mesh.normals)
        normal = to_array(glm::vec3(matrix * glm::dvec3(to_glm(normal))));
    if (turn.determinant() < 0)
        for (Triangle& triangle : mesh.triangles)
            std::swap(triangle[1], triangle[2]);
    return mesh;
}

} // namespace isomarch
