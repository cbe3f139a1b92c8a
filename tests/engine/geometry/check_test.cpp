#include <isomarch/check.hpp>

#include "tests/engine/geometry/models.hpp"
#include "tests/support/catch.hpp"

namespace isomarch::test {
namespace {

Mesh unit_box() {
    return box({0, 0, 0}, {1, 1, 1});
}

/// Each triangle with vertices of its own, as STL has them.
Mesh as_facets(const Mesh& mesh) {
    Mesh facets;
    for (Triangle triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle) {
            facets.positions.push_back(mesh.positions[vertex]);
            vertex = std::uint32_t(facets.positions.size() - 1);
        }
        facets.triangles.push_back(triangle);
    }
    return facets;
}

} // namespace

TEST_CASE("A sound mesh checks as such, welded or not") {
    const Mesh welded = joined(joined(torus(3, 1, 12), unit_box()),
                               inside_out(box({0.25, 0.25, 0.25}, {0.75, 0.75, 0.75})));
    for (const Mesh& mesh : {welded, as_facets(welded)}) {
        const MeshCheck check = check_mesh(mesh);
        CHECK(check.is_sound());
        CHECK(check.components == 3);
        CHECK(check.genus == 1U);
        CHECK(check.volume.value_or(0) ==
              Approx(check_mesh(torus(3, 1, 12)).volume.value_or(0) + 0.875));
    }
    CHECK(check_mesh({}).is_sound());
}

TEST_CASE("A check tells each defect from the others") {
    Mesh mesh = unit_box();
    MeshCheck expected;
    SECTION("a hole") {
        mesh.triangles.pop_back();
        expected.closed = false;
    }
    SECTION("a flipped triangle") {
        std::swap(mesh.triangles[0][0], mesh.triangles[0][1]);
        expected.oriented = false;
    }
    SECTION("inside out") {
        mesh = GENERATE(false, true) ? inside_out(mesh)
                                     : joined(inside_out(mesh), box({2, 0, 0}, {9, 9, 9}));
        expected.oriented = false;
    }
    SECTION("boxes joined at an edge or a corner") {
        mesh = as_facets(joined(mesh, box({1, 1, GENERATE(0.0, 1.0)}, {2, 2, 2})));
        for (Double3& position : mesh.positions)
            if (position[2] == 2 && mesh.positions[36][2] == 0)
                position[2] = 1;
        expected.manifold = false;
    }
    SECTION("a spike through a face") {
        const Mesh spike{{{0.6, 0.2, 0.5}, {0.5, 0.1, 2}, {0.7, 0.1, 2}, {0.6, 0.3, 2}},
                         {},
                         {{0, 2, 1}, {0, 3, 2}, {0, 1, 3}, {1, 2, 3}}};
        mesh = joined(mesh, spike);
        expected.self_intersections = 3;
    }
    SECTION("a triangle without an area") {
        mesh.triangles.push_back({0, 0, 1});
        expected.degenerate_triangles = 1;
    }
    const auto findings = [](const MeshCheck& check) {
        return std::array<std::uint64_t, 6>{check.closed,
                                            check.manifold,
                                            check.oriented,
                                            check.self_intersections,
                                            check.degenerate_triangles,
                                            check.is_sound()};
    };
    CHECK(findings(check_mesh(mesh)) == findings(expected));
    CHECK_FALSE(expected.is_sound());
}

TEST_CASE("Parts may share a wall, but one may not be there twice or touch itself") {
    Mesh mirrored = inside_out(unit_box());
    for (Double3& position : mirrored.positions)
        position[0] = -position[0];
    CHECK(check_mesh(joined(unit_box(), mirrored)).is_sound());
    CHECK(check_mesh(joined(unit_box(), unit_box())).self_intersections == 12);

    Mesh pinched = torus(3, 1, 8);
    pinched.positions[4] = pinched.positions[36] = {0, 0, 0};
    CHECK(check_mesh(pinched).manifold);
    CHECK(check_mesh(pinched).self_intersections >= 36);
}

} // namespace isomarch::test
