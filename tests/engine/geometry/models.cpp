#include "tests/engine/geometry/models.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace isomarch::test {
namespace {

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
}

} // namespace

Mesh box(const Double3& lower, const Double3& upper) {
    Mesh mesh;
    for (const double z : {lower[2], upper[2]})
        for (const double y : {lower[1], upper[1]})
            for (const double x : {lower[0], upper[0]})
                mesh.positions.push_back({x, y, z});
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t w = 1U << axis;
        const std::uint32_t u = 1U << (axis + 1) % 3;
        const std::uint32_t v = 1U << (axis + 2) % 3;
        add_quad(mesh, 0, v, u + v, u);
        add_quad(mesh, w, w + u, w + u + v, w + v);
    }
    return mesh;
}

Mesh torus(double radius, double thickness, std::uint32_t segments) {
    const double step = 2 * std::numbers::pi / segments;
    const auto vertex = [&](std::uint32_t ring, std::uint32_t spoke) {
        return ring % segments * segments + spoke % segments;
    };
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < segments; ++ring)
        for (std::uint32_t spoke = 0; spoke < segments; ++spoke) {
            const double reach = radius + thickness * std::cos(spoke * step);
            mesh.positions.push_back({reach * std::cos(ring * step), reach * std::sin(ring * step),
                                      thickness * std::sin(spoke * step)});
            add_quad(mesh, vertex(ring, spoke), vertex(ring + 1, spoke),
                     vertex(ring + 1, spoke + 1), vertex(ring, spoke + 1));
        }
    return mesh;
}

Mesh inside_out(Mesh mesh) {
    for (Triangle& triangle : mesh.triangles)
        std::swap(triangle[1], triangle[2]);
    return mesh;
}

Mesh joined(Mesh first, const Mesh& second) {
    const auto base = std::uint32_t(first.positions.size());
    first.positions.insert(first.positions.end(), second.positions.begin(), second.positions.end());
    for (const auto& [a, b, c] : second.triangles)
        first.triangles.push_back({base + a, base + b, base + c});
    return first;
}

} // namespace isomarch::test
