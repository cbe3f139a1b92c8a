#include "engine/geometry/finish/vertex_gap.hpp"

#include "engine/core/math.hpp"
#include "engine/geometry/parallel.hpp"

#include <glm/geometric.hpp>
#include <tbb/parallel_sort.h>

#include <utility>

namespace isomarch {

// Sweeps along a direction that no row or plane of a grid is square to. The gap is so small that
// few vertices are within it at a time.
double least_vertex_gap(const Mesh& mesh, double most) {
    const glm::dvec3 direction = glm::normalize(glm::dvec3(1, 0.7548776662, 0.5698402910));
    const auto position = [&](std::size_t vertex) { return to_glm(mesh.positions[vertex]); };
    auto order = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
        return std::pair(glm::dot(position(vertex) - position(0), direction), position(vertex));
    });
    tbb::parallel_sort(order, [](const auto& a, const auto& b) { return a.first < b.first; });
    return std::ranges::min(tabulated(order.size(), [&](std::size_t from) {
        double gap = most;
        for (auto to = from + 1; to < order.size() && order[to].first - order[from].first < gap;
             ++to)
            gap = std::min(gap, glm::distance(order[from].second, order[to].second));
        return gap;
    }));
}

} // namespace isomarch
