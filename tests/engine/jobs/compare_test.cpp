#include "engine/jobs/compare.hpp"
#include "engine/jobs/timing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/surface.hpp>

#include <cmath>

namespace isomarch::test {

TEST_CASE("Meshes compare equal however they are numbered") {
    const Mesh mesh = extract_on_cpu(ball(12, 4));
    Mesh other = mesh;
    std::ranges::reverse(other.positions);
    std::ranges::reverse(other.normals);
    std::ranges::reverse(other.triangles);
    const auto last = std::uint32_t(mesh.positions.size() - 1);
    for (Triangle& triangle : other.triangles)
        triangle = {last - triangle[1], last - triangle[2], last - triangle[0]};
    CHECK(jobs::compare_triangles(mesh, other).same());
    CHECK(jobs::compare_triangles({}, {}).same());
}

TEST_CASE("A comparison notices one changed triangle") {
    const Mesh mesh = extract_on_cpu(ball(12, 4));
    Mesh other = mesh;
    // With a vertex of its own, a triangle can change alone.
    Triangle& triangle = other.triangles[17];
    other.positions.push_back(mesh.positions[triangle[0]]);
    other.normals.push_back(mesh.normals[triangle[0]]);
    triangle[0] = std::uint32_t(mesh.positions.size());
    REQUIRE(jobs::compare_triangles(mesh, other).same());

    jobs::MeshDifference expected{1, 1};
    SECTION("flipped") {
        std::swap(triangle[1], triangle[2]);
    }
    SECTION("moved by the least amount") {
        other.positions.back()[0] = std::nextafter(other.positions.back()[0], HUGE_VAL);
    }
    SECTION("with another normal") {
        other.normals.back()[1] += 1e-3F;
    }
    SECTION("missing") {
        other.triangles.pop_back();
        expected = {1, 0};
    }
    SECTION("doubled") {
        other.triangles.push_back(mesh.triangles[0]);
        expected = {0, 1};
    }
    const jobs::MeshDifference found = jobs::compare_triangles(mesh, other);
    CHECK_FALSE(found.same());
    CHECK(found.only_in_first == expected.only_in_first);
    CHECK(found.only_in_second == expected.only_in_second);
}

TEST_CASE("A spread is the quartiles, and a ratio is given only where spreads are apart") {
    const jobs::Spread spread = jobs::spread_of({100, 2, 1, 4});
    CHECK(spread.low == 1.75);
    CHECK(spread.median == 3);
    CHECK(spread.high == 28);
    CHECK(jobs::spread_of({}).median == 0);

    CHECK(jobs::speed_ratio({1, 2, 3}, {5, 6, 7}) == 3);
    CHECK(jobs::speed_ratio({7, 8, 9}, {1, 2, 3}) == 0.25);
    CHECK_FALSE(jobs::speed_ratio({1, 2, 5}, {5, 6, 7}));
    CHECK_FALSE(jobs::speed_ratio({}, {5, 6, 7}));
}

TEST_CASE("Timing runs the work as often as it is asked to, and names its passes") {
    int runs = 0;
    jobs::time_cpu({.runs = 5, .warm_up_ms = 0}, [&] { ++runs; });
    CHECK(runs == 5);

    const Field field(gpu(), ball(32, 12));
    Surface surface(gpu());
    surface.extract(field);
    const jobs::Timing timing = jobs::time_gpu(gpu(), {.runs = 3, .warm_up_ms = 0}, [&] {
        surface.extract(field, {.mode = ExtractMode::per_frame});
    });
    CHECK(timing.gpu.low > 0);
    CHECK(timing.gpu.low <= timing.gpu.high);
    CHECK(timing.wall_ms > 0);
    REQUIRE(timing.passes.size() >= 2);
    CHECK(timing.passes.back().name.starts_with("write"));
}

} // namespace isomarch::test
