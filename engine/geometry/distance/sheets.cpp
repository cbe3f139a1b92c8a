#include "engine/geometry/distance/sheets.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <optional>

namespace isomarch {
namespace {

EdgeKey edge_key(const Triangle& triangle, std::size_t side) {
    const auto [low, high] = std::minmax(triangle[side], triangle[(side + 1) % 3]);
    return EdgeKey{low} << 32 | high;
}

struct Neighbour {
    std::size_t face = 0;
    /// It runs their edge the same way, so one of the two is the wrong way round.
    bool disagrees = false;
};

using Neighbours = std::array<std::optional<Neighbour>, 3>;

std::vector<Neighbours> find_neighbours(const std::vector<Face>& faces) {
    const auto start = [&](std::size_t corner) { return faces[corner / 3].corners[corner % 3]; };
    std::vector<std::pair<EdgeKey, std::size_t>> sides(3 * faces.size());
    for (std::size_t corner = 0; corner < sides.size(); ++corner)
        sides[corner] = {edge_key(faces[corner / 3].corners, corner % 3), corner};
    tbb::parallel_sort(sides);

    std::vector<Neighbours> neighbours(faces.size());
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
std::vector<Neighbour> joined_to(std::size_t seed, const std::vector<Neighbours>& neighbours,
                                 std::vector<bool>& seen) {
    std::vector<Neighbour> joined{{seed, false}};
    seen[seed] = true;
    for (std::size_t next = 0; next < joined.size(); ++next)
        for (const std::optional<Neighbour>& beside : neighbours[joined[next].face])
            if (beside && !seen[beside->face]) {
                seen[beside->face] = true;
                joined.push_back({beside->face, beside->disagrees != joined[next].disagrees});
            }
    return joined;
}

Sheet sheet_of(const std::vector<Neighbour>& joined, const std::vector<Face>& faces,
               const std::vector<Neighbours>& neighbours, const Positions& positions) {
    Sheet sheet;
    double agreeing_lead = 0;
    for (const auto& [face, disagrees] : joined) {
        const double area = facet_of(positions, faces[face].corners).area();
        sheet.area += area;
        if (!faces[face].is_two_sided)
            agreeing_lead += disagrees ? -area : area;
        for (std::size_t side = 0; side < 3; ++side)
            if (!neighbours[face][side])
                sheet.border.push_back(edge_key(faces[face].corners, side));
    }
    sheet.is_unsure = std::abs(agreeing_lead) < 0.9 * sheet.area;
    for (const auto& [face, disagrees] : joined) {
        Triangle& corners = sheet.faces.emplace_back(faces[face]).corners;
        if (disagrees == (agreeing_lead >= 0))
            std::swap(corners[1], corners[2]);
    }
    return sheet;
}

} // namespace

std::vector<Sheet> sheets_of(const std::vector<Face>& faces, const Positions& positions) {
    const std::vector<Neighbours> neighbours = find_neighbours(faces);
    std::vector<bool> seen(faces.size());
    std::vector<Sheet> sheets;
    for (std::size_t seed = 0; seed < faces.size(); ++seed)
        if (!seen[seed])
            sheets.push_back(
                sheet_of(joined_to(seed, neighbours, seen), faces, neighbours, positions));
    return sheets;
}

} // namespace isomarch
