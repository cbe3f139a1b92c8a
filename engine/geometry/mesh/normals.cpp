#include "engine/geometry/mesh/normals.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"

namespace isomarch {

std::vector<Float3> vertex_normals(const Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        const glm::dvec3 normal = facet_of(mesh.positions, triangle).normal();
        for (const std::uint32_t vertex : triangle)
            sums[vertex] += normal;
    }
    return tabulated(sums.size(), [&](std::size_t vertex) {
        const glm::dvec3& sum = sums[vertex];
        return square_length(sum) > 0 ? to_array(glm::vec3(glm::normalize(sum))) : Float3{0, 0, 1};
    });
}

} // namespace isomarch
