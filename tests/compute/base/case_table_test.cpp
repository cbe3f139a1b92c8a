#include "compute/base/case_table.hpp"
#include "tests/support/catch.hpp"

#include <set>
#include <utility>

namespace isomarch::test {
namespace {

bool lies_in_face(int edge, int axis, int side) {
    return edge_axis(edge) != axis && (edge_start(edge) >> axis & 1) == side;
}

bool lie_in_one_face(int a, int b) {
    for (int face = 0; face < 6; ++face)
        if (lies_in_face(a, face / 2, face % 2) && lies_in_face(b, face / 2, face % 2))
            return true;
    return false;
}

} // namespace

TEST_CASE("a case has a vertex on exactly the edges with one end inside") {
    for (int pattern = 0; pattern < 256; ++pattern) {
        const CellCase& cell = case_table()[pattern];
        int crossed = 0;
        for (int edge = 0; edge < edges_per_cell; ++edge)
            crossed |= ((pattern >> edge_start(edge) ^ pattern >> edge_end(edge)) & 1) << edge;
        int used = 0;
        for (int triangle = 0; triangle < cell.triangle_count; ++triangle)
            for (const int edge : cell.triangles[triangle])
                used |= 1 << edge;
        CAPTURE(pattern);
        CHECK(cell.crossed_edges == crossed);
        CHECK(used == crossed);
    }
}

TEST_CASE("a case's rim lies in the cube's faces, and none of its diagonals does") {
    for (int pattern = 0; pattern < 256; ++pattern) {
        CAPTURE(pattern);
        const CellCase& cell = case_table()[pattern];
        std::set<std::pair<int, int>> sides;
        for (int triangle = 0; triangle < cell.triangle_count; ++triangle) {
            const auto& edges = cell.triangles[triangle];
            for (int i = 0; i < 3; ++i)
                CHECK(sides.emplace(edges[i], edges[(i + 1) % 3]).second);
        }
        for (const auto& [from, to] : sides)
            CHECK(sides.contains({to, from}) != lie_in_one_face(from, to));
    }
}

TEST_CASE("inside corners across a face's diagonal stay apart") {
    constexpr int diagonal = 0b0000'1001;
    CHECK(case_table()[diagonal].triangle_count == 2);
    CHECK(case_table()[255 - diagonal].triangle_count == 4);
}

} // namespace isomarch::test
