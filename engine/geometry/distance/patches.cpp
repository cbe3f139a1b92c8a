#include "engine/geometry/distance/patches.hpp"

#include "engine/core/distinct.hpp"
#include "engine/geometry/distance/sheets.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/search/solid.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace isomarch {
namespace {

/// For each vertex, the one that stands for all at its position, give or take a float's rounding.
std::vector<std::uint32_t> weld(Positions positions) {
    Box box;
    for (const Double3& position : positions)
        box.include(to_glm(position));
    const double tolerance = 1e-6 * glm::distance(box.lower, box.upper);
    std::vector<std::uint32_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    for (int axis = 0; axis < 3; ++axis) {
        tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
            return positions[a][axis] < positions[b][axis];
        });
        for (std::size_t i = 1; i < order.size(); ++i)
            if (const double before = positions[order[i - 1]][axis];
                positions[order[i]][axis] - before < tolerance)
                positions[order[i]][axis] = before;
    }
    tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(positions[a], a) < std::tie(positions[b], b);
    });
    std::vector<std::uint32_t> welded(positions.size());
    for (std::size_t i = 0; i < order.size(); ++i)
        welded[order[i]] = i > 0 && positions[order[i]] == positions[order[i - 1]]
                               ? welded[order[i - 1]]
                               : order[i];
    return welded;
}

/// Equal for runs of faces on the same vertices, however those are joined.
std::uint64_t hash_of_vertices(std::span<const Face> faces) {
    std::vector<std::uint32_t> vertices;
    for (const Face& face : faces)
        vertices.insert(vertices.end(), face.corners.begin(), face.corners.end());
    std::uint64_t hash = 0;
    for (const std::uint32_t vertex : distinct(std::move(vertices)))
        hash = scramble(hash + vertex + 1);
    return hash;
}

/// Whether two runs of faces on the same vertices are each other's back.
bool are_opposed(std::span<const Face> one, std::span<const Face> other,
                 const Positions& positions) {
    const glm::dvec3 apex = to_glm(positions[one.front().corners[0]]);
    const auto moments = [&](std::span<const Face> faces) {
        glm::dvec4 sum(0);
        for (const Face& face : faces) {
            const Facet facet = facet_of(positions, face.corners);
            sum += glm::dvec4(facet.normal(), facet.volume_from(apex));
        }
        return sum;
    };
    return glm::dot(moments(one), moments(other)) < 0;
}

/// Of `items` on the same vertices, which `faces_of` turns into faces, keeps the first and marks
/// it.
template <typename Item, typename FacesOf>
void drop_copies(std::vector<Item>& items, const FacesOf& faces_of, const Positions& positions) {
    std::vector<std::pair<std::uint64_t, std::size_t>> by_hash(items.size());
    for (std::size_t item = 0; item < items.size(); ++item)
        by_hash[item] = {hash_of_vertices(faces_of(items[item])), item};
    tbb::parallel_sort(by_hash);

    std::vector<bool> is_copy(items.size());
    for (auto first = by_hash.begin(), end = first; first != by_hash.end(); first = end) {
        const std::span<Face> front = faces_of(items[first->second]);
        end = std::find_if(first, by_hash.end(),
                           [&](auto& next) { return next.first != first->first; });
        for (auto copy = first + 1; copy != end; ++copy) {
            const std::span<Face> other = faces_of(items[copy->second]);
            const bool is_back = other[0].is_two_sided || are_opposed(front, other, positions);
            for (Face& face : front) {
                face.is_two_sided |= is_back;
                face.copies += other[0].copies;
            }
            is_copy[copy->second] = true;
        }
    }
    std::size_t kept = 0;
    for (std::size_t item = 0; item < items.size(); ++item)
        if (!is_copy[item])
            std::swap(items[kept++], items[item]);
    items.resize(kept);
}

void drop_copies(std::vector<Sheet>& sheets, const Positions& positions) {
    drop_copies(sheets, [](Sheet& sheet) { return std::span(sheet.faces); }, positions);
}

bool is_two_sided(const Sheet& sheet) {
    return std::ranges::all_of(sheet.faces, &Face::is_two_sided);
}

std::vector<Face> faces_in(const std::vector<Sheet>& sheets) {
    std::vector<Face> faces;
    for (const Sheet& sheet : sheets)
        faces.insert(faces.end(), sheet.faces.begin(), sheet.faces.end());
    return faces;
}

std::vector<Facet> facets_of(const std::vector<Face>& faces, const Positions& positions) {
    std::vector<Facet> facets;
    facets.reserve(faces.size());
    for (const Face& face : faces)
        facets.push_back(facet_of(positions, face.corners));
    return facets;
}

/// Where two solids touch, both have the wall between them. So it has more copies than their hull,
/// and lies within that.
void drop_walls(std::vector<Sheet>& sheets, const std::vector<Sheet>& closed, int hull_copies,
                const Positions& positions) {
    const auto is_repeated = [&](const Face& face) { return face.copies > hull_copies; };
    const auto may_be_wall = [&](const Sheet& sheet) {
        return std::ranges::all_of(sheet.faces, is_repeated);
    };
    if (std::ranges::none_of(sheets, may_be_wall))
        return;
    std::vector<Face> faces = faces_in(sheets);
    std::erase_if(faces, is_repeated);
    faces = faces_in(sheets_of(faces, positions));
    std::ranges::copy(faces_in(closed), std::back_inserter(faces));
    if (faces.empty())
        return;
    const Solid hull(facets_of(faces, positions));
    const auto is_within = [&](const Face& face) {
        return hull.insideness(facet_of(positions, face.corners).centroid()) > 0.25;
    };
    std::erase_if(sheets, [&](const Sheet& sheet) {
        return may_be_wall(sheet) && std::ranges::all_of(sheet.faces, is_within);
    });
    sheets = sheets_of(faces_in(sheets), positions);
}

/// The sheets of faces that are welded, and may be doubled.
std::vector<Sheet> mended(std::vector<Face> faces, const std::vector<Sheet>& closed,
                          const Positions& positions) {
    drop_copies(faces, [](Face& face) { return std::span(&face, 1); }, positions);
    std::vector<Sheet> sheets = sheets_of(faces, positions);
    const std::size_t count = sheets.size();
    drop_copies(sheets, positions); // A polygon's back may be cut into other triangles.
    if (sheets.size() < count)
        sheets = sheets_of(faces_in(sheets), positions);
    for (const int hull_copies : {1, 2})
        drop_walls(sheets, closed, hull_copies, positions);
    return sheets;
}

/// A box without a lid is a shell, and half a ball is not.
bool has_short_border(const Sheet& sheet, const Positions& positions) {
    double length = 0;
    for (const EdgeKey edge : sheet.border)
        length +=
            glm::distance(to_glm(positions[edge >> 32]), to_glm(positions[edge & 0xffffffff]));
    return length * length < 4 * sheet.area;
}

} // namespace

std::vector<Patch> patches_of(const Mesh& model) {
    const Positions& positions = model.positions;
    const std::vector<std::uint32_t> welded = weld(positions);
    std::vector<Face> all;
    all.reserve(model.triangles.size());
    for (const Triangle& triangle : model.triangles)
        all.push_back({triangle});

    std::vector<Sheet> sheets;
    std::vector<Face> loose;
    Patch slivers; // They join nothing, but an offset thickens them.
    for (Sheet& sheet : sheets_of(all, positions)) {
        for (Face& face : sheet.faces)
            for (std::uint32_t& vertex : face.corners)
                vertex = welded[vertex];
        // Front and back of one polygon close each other, around nothing.
        constexpr std::size_t doubled_quadrilateral = 4;
        if (sheet.border.empty() && sheet.faces.size() > doubled_quadrilateral) {
            sheets.push_back(std::move(sheet));
            continue;
        }
        for (const Face& face : sheet.faces)
            if (const auto [a, b, c] = face.corners; a == b || b == c || c == a)
                slivers.facets.push_back(facet_of(positions, face.corners));
            else
                loose.push_back(face);
    }
    std::ranges::move(mended(std::move(loose), sheets, positions), std::back_inserter(sheets));
    drop_copies(sheets, positions);

    std::vector<Patch> patches{std::move(slivers)};
    for (const Sheet& sheet : sheets)
        patches.push_back({facets_of(sheet.faces, positions), has_short_border(sheet, positions),
                           sheet.is_unsure || is_two_sided(sheet)});
    return patches;
}

} // namespace isomarch
