#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/bvh.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"

namespace isomarch {

ThinWalls find_thin_walls(const Mesh& mesh, double thickness, const Progress& progress) {
    if (!std::isfinite(thickness) || thickness <= 0)
        fail(ErrorCode::invalid_argument, "a wall's thickness must be a length above 0, not {}",
             thickness);
    validate_geometry(mesh);
    const Bvh surface(facets_of(mesh));
    const double reach = std::min(thickness, glm::length(surface.box().extent()));
    std::vector<double> thin_areas(mesh.triangles.size());
    for_each_index(thin_areas.size(), {progress, "measuring walls"}, [&](std::size_t index) {
        const Facet facet = facet_of(mesh.positions, mesh.triangles[index]);
        const glm::dvec3 outward = glm::normalize(facet.normal());
        const auto faces_away = [&](const Facet& other) {
            return glm::dot(other.normal(), outward) < 0;
        };
        if (facet.area() > 0 &&
            !surface.hits(facet.centroid(), facet.centroid() - reach * outward, faces_away).empty())
            thin_areas[index] = facet.area();
    });
    return {indices_where(thin_areas.size(),
                          [&](std::uint32_t index) { return thin_areas[index] > 0; }),
            std::accumulate(thin_areas.begin(), thin_areas.end(), 0.0)};
}

} // namespace isomarch
