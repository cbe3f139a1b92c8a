#include "engine/geometry/distance/orient.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace isomarch {
namespace {

struct Neighbour {
    std::size_t triangle = 0;
    /// It runs their edge the same way, so one of the two is the wrong way round.
    bool disagrees = false;
};

using Neighbours = std::array<std::optional<Neighbour>, 3>;

std::vector<Neighbours> find_neighbours(const std::vector<Triangle>& triangles) {
    const auto start = [&](std::size_t corner) { return triangles[corner / 3][corner % 3]; };
    std::vector<std::pair<std::uint64_t, std::size_t>> sides(3 * triangles.size());
    for (std::size_t corner = 0; corner < sides.size(); ++corner) {
        const std::uint64_t from = start(corner);
        const std::uint64_t to = triangles[corner / 3][(corner + 1) % 3];
        sides[corner] = {std::min(from, to) << 32 | std::max(from, to), corner};
    }
    tbb::parallel_sort(sides);

    std::vector<Neighbours> neighbours(triangles.size());
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
        while (end < sides.size() && sides[end].first == sides[first].first)
            ++end;
        if (end - first != 2)
            continue;
        const std::size_t one = sides[first].second;
        const std::size_t other = sides[first + 1].second;
        const bool disagree = start(one) == start(other);
        neighbours[one / 3][one % 3] = {other / 3, disagree};
        neighbours[other / 3][other % 3] = {one / 3, disagree};
    }
    return neighbours;
}

/// All that are joined to `seed`, each with whether it disagrees with that one.
std::vector<Neighbour> patch_around(std::size_t seed, const std::vector<Neighbours>& neighbours,
                                    std::vector<bool>& seen) {
    std::vector<Neighbour> patch{{seed, false}};
    seen[seed] = true;
    for (std::size_t next = 0; next < patch.size(); ++next)
        for (const std::optional<Neighbour>& beside : neighbours[patch[next].triangle])
            if (beside && !seen[beside->triangle]) {
                seen[beside->triangle] = true;
                patch.push_back({beside->triangle, beside->disagrees != patch[next].disagrees});
            }
    return patch;
}

} // namespace

std::vector<Facet> oriented_facets(const Mesh& model) {
    std::vector<Facet> facets;
    facets.reserve(model.triangles.size());
    for (const Triangle& triangle : model.triangles)
        facets.push_back(facet_of(model.positions, triangle));

    const std::vector<Neighbours> neighbours = find_neighbours(model.triangles);
    std::vector<bool> seen(facets.size());
    for (std::size_t seed = 0; seed < facets.size(); ++seed) {
        if (seen[seed])
            continue;
        const std::vector<Neighbour> patch = patch_around(seed, neighbours, seen);
        double agreeing_lead = 0;
        for (const auto& [triangle, disagrees] : patch)
            agreeing_lead += facets[triangle].area() * (disagrees ? -1 : 1);
        for (const auto& [triangle, disagrees] : patch)
            if (disagrees == (agreeing_lead >= 0))
                std::swap(facets[triangle].b, facets[triangle].c);
    }
    return facets;
}

} // namespace isomarch
