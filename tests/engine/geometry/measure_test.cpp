#include <isomarch/measure.hpp>

#include "tests/engine/geometry/models.hpp"
#include "tests/support/catch.hpp"

#include <numbers>

using namespace isomarch;
using namespace isomarch::test;

TEST_CASE("An empty mesh is closed and measures nothing") {
    const Measurements empty = measure({.positions = {{1, 2, 3}}});
    CHECK(empty.closed);
    CHECK(empty.area == 0);
    CHECK(empty.components == 0);
    CHECK(empty.bounds == Bounds{});
}

TEST_CASE("A box measures the same at survey coordinates") {
    const double far = GENERATE(0.0, 6'543'210.123);
    const Bounds bounds{{far, far, -far}, {far + 1, far + 2, 3 - far}};
    Mesh mesh = box(bounds.lower, bounds.upper);
    mesh.positions.push_back({-1e9, 0, 0});

    const Measurements found = measure(mesh);
    CHECK(found.area == Approx(22).epsilon(1e-9));
    CHECK(found.volume == Approx(6).epsilon(1e-9));
    CHECK(found.closed);
    CHECK(found.bounds == bounds);
    CHECK(found.components == 1);
    CHECK(found.genus == 0);
}

TEST_CASE("A cavity is a component that takes volume away") {
    const Measurements hollow =
        measure(joined(box({-4, -4, -4}, {4, 4, 4}), inside_out(torus(2, 1, 200))));
    CHECK(hollow.volume == Approx(512 - 4 * std::numbers::pi * std::numbers::pi).epsilon(1e-4));
    CHECK(hollow.components == 2);
    CHECK(hollow.genus == 1);
}

TEST_CASE("Holes with borders are not handles") {
    constexpr int segments = 8;
    Mesh punctured = torus(2, 1, segments);
    punctured.triangles.erase(punctured.triangles.begin() + 70);
    punctured.triangles.erase(punctured.triangles.begin());
    Mesh tube = torus(2, 1, segments);
    tube.triangles.resize(2 * segments);

    CHECK_FALSE(measure(punctured).closed);
    CHECK(measure(punctured).genus == 1);
    CHECK(measure(tube).genus == 0);
    CHECK(measure(joined(joined(punctured, tube), punctured)).genus == 2);
}

TEST_CASE("Two holes that meet at a vertex are no handle") {
    Mesh ring = torus(3, 1, 8);
    for (const int quad : {9, 0})
        ring.triangles.erase(ring.triangles.begin() + 2L * quad,
                             ring.triangles.begin() + 2L * quad + 2);
    CHECK(measure(ring).genus == 1);
    CHECK(measure(ring).components == 1);
}

TEST_CASE("A turned triangle opens a mesh") {
    Mesh mesh = box({0, 0, 0}, {1, 1, 1});
    std::swap(mesh.triangles[5][0], mesh.triangles[5][1]);
    CHECK_FALSE(measure(mesh).closed);
}

TEST_CASE("A missing vertex is refused") {
    Mesh mesh = box({0, 0, 0}, {1, 1, 1});
    mesh.positions.pop_back();
    check_error([&] { measure(mesh); }, ErrorCode::invalid_argument, "vertex 7");
}
