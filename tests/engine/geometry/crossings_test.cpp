#include "compute/base/case_table.hpp"
#include "engine/geometry/search/crossings.hpp"
#include "engine/geometry/search/predicates.hpp"
#include "engine/geometry/search/triangle_pair.hpp"
#include "tests/engine/geometry/models.hpp"
#include "tests/support/catch.hpp"

#include <random>

namespace isomarch::test {
namespace {

/// Whether the triangle 0, 1, 2 of a right angle with sides of 4 meets another, whose further
/// vertices are numbered from 3. The answer must not depend on the order of anything.
bool meets_right_angle(const std::vector<Double3>& more, Triangle other) {
    std::vector<Double3> positions{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
    positions.insert(positions.end(), more.begin(), more.end());
    const bool answer = TrianglePair(positions, {0, 1, 2}, other).meet();
    std::ranges::sort(other);
    do {
        CHECK(TrianglePair(positions, other, {1, 2, 0}).meet() == answer);
        CHECK_FALSE((answer && TrianglePair(positions, other, {2, 1, 0}).are_clear(1e-9)));
    } while (std::ranges::next_permutation(other).found);
    return answer;
}

Pairs crossings_by_trying_all(const Mesh& mesh) {
    const auto is_proper = [&](std::uint32_t index) {
        return has_area(facet_of(mesh.positions, mesh.triangles[index]));
    };
    Pairs pairs;
    for (std::uint32_t one = 0; one < mesh.triangles.size(); ++one)
        for (std::uint32_t other = one + 1; other < mesh.triangles.size(); ++other)
            if (is_proper(one) && is_proper(other) &&
                TrianglePair(mesh.positions, mesh.triangles[one], mesh.triangles[other]).meet())
                pairs.emplace_back(one, other);
    return pairs;
}

Double3 place_on_edge(int edge, std::uint64_t in_1024ths) {
    Double3 place{};
    for (int axis = 0; axis < 3; ++axis)
        place[axis] =
            axis == edge_axis(edge) ? double(in_1024ths) / 1024 : edge_start(edge) >> axis & 1;
    return place;
}

} // namespace

TEST_CASE("A point's side of a plane is exact where doubles are not") {
    // On x + y + z = 2^50, whose products need 150 bits.
    std::mt19937_64 random(1);
    const auto on_plane = [&] {
        const auto x = double(random() >> 16);
        const auto y = double(random() >> 16);
        return glm::dvec3(x, y, 0x1p50 - x - y);
    };
    int wrong_in_doubles = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Facet facet{on_plane(), on_plane(), on_plane()};
        const glm::dvec3 point = on_plane();
        const int up = turn_of(facet, 2);
        CHECK(side_of(facet, point) == 0);
        CHECK(side_of(facet, point + glm::dvec3(0, 0, 0.25)) == up);
        CHECK(side_of(facet, point - glm::dvec3(0.25, 0, 0)) == -up);
        wrong_in_doubles += int(glm::dot(facet.normal(), point - facet.a) != 0);
    }
    CHECK(wrong_in_doubles > 100);
    CHECK(turn_of({{0, 0, 0}, {0x1p30 + 1, 0x1p30, 0}, {0x1p30, 0x1p30 - 1, 0}}, 2) == -1);
}

TEST_CASE("Triangles meet where they pierce, touch or overlap, beyond what they share") {
    constexpr Triangle apart{3, 4, 5};
    CHECK(meets_right_angle({{1, 1, -1}, {1, 1, 1}, {9, 9, 1}}, apart));
    CHECK(meets_right_angle({{1, 1, 0}, {1, 1, 1}, {2, 1, 1}}, apart));
    CHECK_FALSE(meets_right_angle({{1, 1, 1e-99}, {1, 1, 1}, {2, 1, 1}}, apart));
    CHECK(meets_right_angle({{2, 2, -1}, {2, 2, 1}, {5, 5, 0}}, apart));
    CHECK(meets_right_angle({{1, 1, 0}, {2, 1, 0}, {1, 2, 0}}, apart));
    CHECK_FALSE(meets_right_angle({{5, 0, 0}, {6, 0, 0}, {0, 6, 0}}, apart));

    constexpr Triangle at_vertex{0, 3, 4};
    CHECK(meets_right_angle({{1, 1, -1}, {1, 1, 1}}, at_vertex));
    CHECK(meets_right_angle({{9, 0, 0}, {0, -1, 0}}, at_vertex));
    CHECK_FALSE(meets_right_angle({{-1, -1, -1}, {-1, -1, 1}}, at_vertex));
    CHECK_FALSE(meets_right_angle({{-4, 0, 0}, {0, -4, 0}}, at_vertex));

    constexpr Triangle on_edge{0, 1, 3};
    CHECK(meets_right_angle({{7, 1, 0}}, on_edge));
    CHECK_FALSE(meets_right_angle({{1, 1, 1e-99}}, on_edge));
    CHECK_FALSE(meets_right_angle({{1, -1, 0}}, on_edge));
    CHECK(meets_right_angle({}, {0, 1, 2}));
}

TEST_CASE("Triangles that are clear do not meet when their vertices are rounded") {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> unit(-1, 1);
    const Triangle other = GENERATE(Triangle{3, 4, 5}, Triangle{0, 3, 4}, Triangle{1, 0, 3});
    constexpr double clearance = 0.1;
    int clear = 0;
    int met = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::vector<Double3> positions(6);
        for (Double3& position : positions)
            position = {unit(random), unit(random), 0.2 * unit(random)};
        const bool is_stout = std::min(facet_of(positions, {0, 1, 2}).least_height(),
                                       facet_of(positions, other).least_height()) > 2 * clearance;
        if (!is_stout || !TrianglePair(positions, {0, 1, 2}, other).are_clear(clearance))
            continue;
        ++clear;
        for (Double3& position : positions)
            position[2] += std::copysign(clearance / 2, unit(random));
        met += int(TrianglePair(positions, {0, 1, 2}, other).meet());
    }
    CHECK(clear > 500);
    CHECK(met == 0);
}

TEST_CASE("The search for crossings finds what trying all pairs does") {
    const double shake = GENERATE(0.1, 0.4, 1.5);
    const double outlier = GENERATE(10.0, 1e12);
    std::mt19937 random(3);
    Mesh mesh = joined(torus(3, 1, 14), box({outlier, 0, 0}, {outlier + 1, 1, 1}));
    // Whole quarters, so that many touch or lie in one plane.
    for (Double3& position : mesh.positions)
        for (double& coordinate : position)
            coordinate =
                std::round(4 * (coordinate + shake * (double(random() % 201) / 100 - 1))) / 4;
    const Pairs expected = crossings_by_trying_all(mesh);
    CHECK((shake < 1 || expected.size() > 100));
    CHECK(find_crossings(mesh) == expected);
}

TEST_CASE("No two triangles of a case meet, wherever its vertices lie on their edges") {
    std::mt19937 random(4);
    std::vector<Double3> positions(edges_per_cell);
    for (int pattern = 0; pattern < 256; ++pattern) {
        const CellCase& cell = case_table()[pattern];
        int met = 0;
        for (int first = 0; first < cell.triangle_count; ++first)
            for (int second = 0; second < first; ++second) {
                const auto [a, b, c] = cell.triangles[first];
                const auto [d, e, f] = cell.triangles[second];
                // Each at either end and the middle, and then at random.
                constexpr int combinations = 3 * 3 * 3 * 3 * 3 * 3;
                for (int trial = 0; trial < combinations + 200; ++trial) {
                    for (int digits = trial; const int edge : {a, b, c, d, e, f}) {
                        positions[edge] =
                            place_on_edge(edge, 1 + (trial < combinations ? digits % 3 * 511
                                                                          : int(random() % 1023)));
                        digits /= 3;
                    }
                    met += int(TrianglePair(positions, {a, b, c}, {d, e, f}).meet());
                }
            }
        CAPTURE(pattern);
        CHECK(met == 0);
    }
}

} // namespace isomarch::test
