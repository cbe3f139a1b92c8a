#include "engine/geometry/finish/limits.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"

namespace isomarch {
namespace {

// As shares of a typical edge. Extraction keeps vertices about as far apart, so whatever precision
// holds an extracted mesh holds a finished one.
constexpr double min_height_share = 1.0 / 100;
constexpr double gap_share = 1.0 / 1024;

} // namespace

Limits limits_of(const Mesh& mesh) {
    const auto sides = tabulated(mesh.triangles.size(), [&](std::size_t index) {
        return facet_of(mesh.positions, mesh.triangles[index]).longest_side();
    });
    const double edge = std::accumulate(sides.begin(), sides.end(), 0.0) / double(sides.size());
    const double gap = gap_share * edge;
    return {edge, min_height_share * edge,
            mesh.vertex_gap > 0 ? std::min(gap, mesh.vertex_gap) : gap};
}

} // namespace isomarch
