#include <isomarch/sharpen.hpp>

#include "engine/geometry/distance/orient.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/solid.hpp"

#include <memory>

namespace isomarch {
namespace {

/// In steps. Nearer than this, rounding hides which side of a triangle a point is on.
constexpr double touching = 1e-6;

FieldPoint distance_at(const Solid& solid, const glm::dvec3& point, double step) {
    const auto [foot, distance, facet] = solid.facets().nearest(point);
    if (facet == nullptr)
        return {NAN};
    if (distance < touching * step)
        return {0, to_array(glm::normalize(facet->normal()))};
    const double value = solid.contains(point) ? -distance : distance;
    return {value, to_array((point - foot) / value)};
}

} // namespace

FieldProbe distance_probe(const Mesh& model) {
    validate_geometry(model);
    return [solid = std::make_shared<const Solid>(oriented_facets(model))](
               std::span<const Double3> points, double step) {
        return tabulated(points.size(), [&](std::size_t index) {
            return distance_at(*solid, to_glm(points[index]), step);
        });
    };
}

} // namespace isomarch
