#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/bvh.hpp"

namespace isomarch {
namespace {

/// Large triangles are tried at many points, so many to the thickness, but not far more in all than
/// this.
constexpr double rays_per_thickness = 8;
constexpr double most_rays = 500'000;

/// Of the middles of the facet's pieces, when each side is divided into `divisions`.
template <typename Test>
double share_passing(const Facet& facet, int divisions, const Test& test) {
    const glm::dvec3 u = (facet.b - facet.a) / double(divisions);
    const glm::dvec3 v = (facet.c - facet.a) / double(divisions);
    int passed = 0;
    for (int i = 0; i < divisions; ++i)
        for (int j = 0; i + j < divisions; ++j) {
            const glm::dvec3 corner = facet.a + double(i) * u + double(j) * v;
            passed += int(test(corner + (u + v) / 3.0));
            passed += int(i + j + 1 < divisions && test(corner + (u + v) * (2.0 / 3)));
        }
    return double(passed) / (divisions * divisions);
}

} // namespace

ThinWalls find_thin_walls(const Mesh& mesh, double thickness, const Progress& progress) {
    if (!std::isfinite(thickness) || thickness <= 0)
        fail(ErrorCode::invalid_argument, "a wall's thickness must be a length above 0, not {}",
             thickness);
    validate_geometry(mesh);
    const Bvh surface(facets_of(mesh));
    const double reach = std::min(thickness, glm::length(surface.box().extent()));
    const double area_per_ray =
        std::max(std::pow(reach / rays_per_thickness, 2), measure(mesh).area / most_rays);
    std::vector<double> thin_areas(mesh.triangles.size());
    for_each_index(thin_areas.size(), {progress, "measuring walls"}, [&](std::size_t index) {
        const Facet facet = facet_of(mesh.positions, mesh.triangles[index]);
        const glm::dvec3 outward = glm::normalize(facet.normal());
        const auto faces_away = [&](const Facet& other) {
            return glm::dot(other.normal(), outward) < 0;
        };
        if (const double area = facet.area(); area > 0)
            thin_areas[index] =
                area *
                share_passing(
                    facet, std::max(int(std::sqrt(area / area_per_ray)), 1),
                    [&](const glm::dvec3& point) {
                        return !surface.hits(point, point - reach * outward, faces_away).empty();
                    });
    });
    return {indices_where(thin_areas.size(),
                          [&](std::uint32_t index) { return thin_areas[index] > 0; }),
            std::accumulate(thin_areas.begin(), thin_areas.end(), 0.0)};
}

} // namespace isomarch
