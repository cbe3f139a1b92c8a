#include "engine/geometry/finish/separate.hpp"

#include "engine/core/math.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <glm/geometric.hpp>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <utility>

namespace isomarch {
namespace {

constexpr int max_rounds = 8;

/// A direction that no row or plane of a grid is square to.
glm::dvec3 oblique() {
    return glm::normalize(glm::dvec3(1, 0.7548776662, 0.5698402910));
}

/// Sweeps along one direction. The gap is so small that few vertices are within it at a time.
std::vector<Edge> close_pairs(const std::vector<Double3>& positions, double gap) {
    const glm::dvec3 direction = oblique();
    std::vector<std::pair<double, std::uint32_t>> order(positions.size());
    for (std::uint32_t vertex = 0; vertex < order.size(); ++vertex)
        order[vertex] = {glm::dot(to_glm(positions[vertex]) - to_glm(positions[0]), direction),
                         vertex};
    tbb::parallel_sort(order);

    std::vector<Edge> pairs;
    for (auto from = order.begin(); from != order.end(); ++from)
        for (auto to = from + 1; to != order.end() && to->first - from->first < gap; ++to)
            if (glm::distance(to_glm(positions[from->second]), to_glm(positions[to->second])) < gap)
                pairs.push_back({from->second, to->second});
    return pairs;
}

} // namespace

double separate_vertices(Mesh& mesh, double gap) {
    std::vector<Edge> pairs = close_pairs(mesh.positions, gap);
    if (pairs.empty())
        return gap;

    const auto way = [&](const Edge& pair) {
        return to_glm(mesh.positions[pair.to]) - to_glm(mesh.positions[pair.from]);
    };
    const std::vector<bool> on_border = border_vertices(mesh);
    const auto push = [&](std::uint32_t vertex, const glm::dvec3& shift) {
        if (!on_border[vertex])
            mesh.positions[vertex] = to_array(to_glm(mesh.positions[vertex]) + shift);
    };
    for (int round = 0; round < max_rounds && !pairs.empty(); ++round) {
        for (const Edge& pair : pairs) {
            const double distance = glm::length(way(pair));
            const glm::dvec3 shift = 0.75 * gap * (distance > 0 ? way(pair) / distance : oblique());
            push(pair.from, -shift);
            push(pair.to, shift);
        }
        pairs = close_pairs(mesh.positions, gap);
    }

    double closest = gap;
    for (const Edge& pair : pairs)
        closest = std::min(closest, glm::length(way(pair)));
    return closest;
}

} // namespace isomarch
