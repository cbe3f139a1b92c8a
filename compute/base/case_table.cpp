#include "compute/base/case_table.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace isomarch {
namespace {

using Triangle = std::array<std::uint8_t, 3>;
using Point = std::array<double, 3>;

constexpr int no_edge = -1;

bool has_bit(int bits, int index) {
    return (bits >> index & 1) != 0;
}

int edge_between(int a, int b) {
    int edge = 0;
    while (edge_start(edge) != std::min(a, b) || edge_end(edge) != std::max(a, b))
        ++edge;
    return edge;
}

/// A face's corners, counter-clockwise seen from outside the cell.
std::array<int, 4> face_corners(int axis, int side) {
    const int base = side << axis;
    const int u = 1 << (axis + 1) % 3;
    const int v = 1 << (axis + 2) % 3;
    if (side == 1)
        return {base, base | u, base | u | v, base | v};
    return {base, base | v, base | u | v, base | u};
}

/// For each crossed edge, the next one along the surface's rim. A face cuts off each run of inside
/// corners by itself; that depends on the face alone, so the two cells that share it agree.
std::array<int, edges_per_cell> rim_successors(int cell_case) {
    std::array<int, edges_per_cell> next{};
    next.fill(no_edge);
    for (int face = 0; face < 6; ++face) {
        const auto corners = face_corners(face / 2, face % 2);
        const auto inside = [&](int i) { return has_bit(cell_case, corners[i % 4]); };
        const auto edge_after = [&](int i) {
            return edge_between(corners[i % 4], corners[(i + 1) % 4]);
        };
        for (int entry = 0; entry < 4; ++entry) {
            if (inside(entry) || !inside(entry + 1))
                continue;
            int exit = entry + 1;
            while (inside(exit + 1))
                ++exit;
            next[edge_after(entry)] = edge_after(exit);
        }
    }
    return next;
}

Point edge_middle(int edge) {
    Point middle{};
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = axis == edge_axis(edge) ? 0.5 : edge_start(edge) >> axis & 1;
    return middle;
}

bool share_a_face(int a, int b) {
    const Point p = edge_middle(a);
    const Point q = edge_middle(b);
    for (int axis = 0; axis < 3; ++axis)
        if (axis != edge_axis(a) && p[axis] == q[axis])
            return true;
    return false;
}

/// How far a triangle's centre lies from the trilinear surface through the edges' middles.
double distance_from_surface(int cell_case, const Triangle& triangle) {
    Point center{};
    for (const int edge : triangle)
        for (int axis = 0; axis < 3; ++axis)
            center[axis] += edge_middle(edge)[axis] / 3;
    double value = 0;
    for (int corner = 0; corner < 8; ++corner) {
        double weight = has_bit(cell_case, corner) ? 1 : -1;
        for (int axis = 0; axis < 3; ++axis)
            weight *= has_bit(corner, axis) ? center[axis] : 1 - center[axis];
        value += weight;
    }
    return std::abs(value);
}

struct Triangulation {
    std::vector<Triangle> triangles;
    double cost = 0;
};

/// The triangulation that stays closest to the trilinear surface. A diagonal in a cube face is
/// barred, since the neighbouring cell could pick the same one and four triangles would meet there.
Triangulation triangulate(int cell_case, std::span<const std::uint8_t> loop) {
    if (loop.size() < 3)
        return {};
    const auto chord_is_barred = [](std::span<const std::uint8_t> part) {
        return part.size() > 2 && share_a_face(part.front(), part.back());
    };
    Triangulation best{{}, std::numeric_limits<double>::infinity()};
    for (std::size_t apex = 1; apex + 1 < loop.size(); ++apex) {
        const auto before = loop.first(apex + 1);
        const auto after = loop.subspan(apex);
        if (chord_is_barred(before) || chord_is_barred(after))
            continue;
        const Triangle triangle{loop.front(), loop[apex], loop.back()};
        Triangulation whole = triangulate(cell_case, before);
        const Triangulation rest = triangulate(cell_case, after);
        whole.triangles.push_back(triangle);
        whole.triangles.insert(whole.triangles.end(), rest.triangles.begin(), rest.triangles.end());
        whole.cost += rest.cost + distance_from_surface(cell_case, triangle);
        // The margin makes ties fall the same way under any compiler's rounding.
        if (whole.cost < best.cost - 1e-9)
            best = whole;
    }
    return best;
}

CellCase build_case(int cell_case) {
    const auto next = rim_successors(cell_case);
    CellCase result;
    for (int first = 0; first < edges_per_cell; ++first) {
        if (next[first] == no_edge)
            continue;
        std::vector<std::uint8_t> loop;
        for (int edge = first; !has_bit(result.crossed_edges, edge); edge = next[edge]) {
            result.crossed_edges |= static_cast<std::uint16_t>(1 << edge);
            loop.push_back(static_cast<std::uint8_t>(edge));
        }
        const Triangulation patch = triangulate(cell_case, loop);
        assert(std::isfinite(patch.cost));
        for (const Triangle& triangle : patch.triangles)
            result.triangles.at(result.triangle_count++) = triangle;
    }
    return result;
}

} // namespace

const CaseTable& case_table() {
    static const CaseTable table = [] {
        CaseTable cases;
        for (int cell_case = 0; cell_case < 256; ++cell_case)
            cases[cell_case] = build_case(cell_case);
        return cases;
    }();
    return table;
}

} // namespace isomarch
