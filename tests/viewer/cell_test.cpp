#include "engine/core/math.hpp"
#include "engine/extract/surface_state.hpp"
#include "tests/support/volumes.hpp"
#include "tests/viewer/desk.hpp"

#include <bit>
#include <set>

namespace isomarch::test {
namespace {

GridMesh as_in_buffers(const Volume& volume, Method method) {
    Surface surface(gpu(), {.method = method});
    surface.extract(Field(gpu(), volume), {.cap = true});
    const MeshCopy copy = detail::Access::state(surface).copy_mesh();
    return {{copy.vertices().begin(), copy.vertices().end()},
            {copy.triangles().begin(), copy.triangles().end()}};
}

int case_at(const Volume& volume, const Int3& cell) {
    int number = 0;
    for (int corner = 0; corner < 8; ++corner)
        if (const Int3 sample = to_array(to_glm(cell) + corner_offset(corner));
            volume.grid().contains({sample, {1, 1, 1}}) && volume.value(sample) >= 0)
            number |= 1 << corner;
    return number == 255 ? 0 : number;
}

} // namespace

TEST_CASE("Each cell has the case of its samples, and the places of its output under each method") {
    Volume volume = noise({13, 12, 11}, 3);
    VolumeInfo info = volume.info();
    info.grid.to_world.rows[0][0] = GENERATE(2, -2);
    volume = volume.with_info(info);
    const std::array meshes{as_in_buffers(volume, Method::scan_cell),
                            as_in_buffers(volume, GENERATE(Method::scan, Method::atomic))};

    std::set<int> cases;
    std::array<std::set<std::uint32_t>, 2> triangles;
    for (int index = 0; index < 14 * 13 * 12; ++index) {
        const Int3 origin{index % 14 - 1, index / 14 % 13 - 1, index / 14 / 13 - 1};
        const viewer::Cell cell = viewer::open_cell(meshes, info.grid.to_world, origin);
        REQUIRE(cell.case_number == case_at(volume, origin));
        cases.insert(cell.case_number);
        REQUIRE(std::ssize(cell.vertices) ==
                std::popcount(case_table()[cell.case_number].crossed_edges));
        for (const int side : {0, 1}) {
            const auto& [own_vertices, own_triangles] = cell.places[side];
            for (std::size_t vertex = 0; vertex < cell.vertices.size(); ++vertex)
                REQUIRE(to_glm(meshes[side].vertices[own_vertices[vertex]].position) ==
                        glm::vec3(to_glm(origin)) + to_glm(cell.vertices[vertex]));
            for (std::size_t triangle = 0; const auto& [a, b, c] : cell.triangles)
                REQUIRE(std::ranges::is_permutation(
                    meshes[side].triangles[own_triangles[triangle++]],
                    Triangle{own_vertices[a], own_vertices[b], own_vertices[c]}));
            triangles[side].insert(own_triangles.begin(), own_triangles.end());
        }
        // Only then is the first place the prefix sum.
        for (const auto& places : {cell.places[0].vertices, cell.places[0].triangles})
            REQUIRE((places.empty() || places.back() - places.front() + 1 == places.size()));
    }
    CHECK(cases.size() > 240);
    for (const int side : {0, 1})
        CHECK(triangles[side].size() == meshes[side].triangles.size());
}

TEST_CASE_METHOD(Desk, "A click opens the cell in sight, which follows the surface and the pair") {
    open(folder.write("ball.glsl", ball_glsl));
    workspace.set_mode(viewer::Mode::compare);
    viewer::Comparison& comparison = present(workspace.comparison);
    run_until([&] { return comparison.is_measured(); });
    comparison.paused = true;
    workspace.orbit.set_angles(0, 0);
    const auto click = [&](glm::dvec2 cursor) {
        workspace.open_cell_at(cursor);
        settle();
    };
    const auto depth = [&] {
        const viewer::OpenCell& shown = present(comparison.cell);
        return world_position(shown.grid, glm::dvec3(to_glm(shown.cell.origin)) + 0.5).z;
    };
    click({0.01, 0.01});
    CHECK(depth() == Approx(0.5).margin(0.04));
    CHECK(present(comparison.cell).cell.vertices.size() == 4);

    workspace.look.section = {.axis = 2, .cuts = true};
    click({0.01, 0.01});
    CHECK(depth() == Approx(-0.5).margin(0.04));

    comparison.show(1, Method::scan);
    settle();
    CHECK(present(comparison.cell).pair == comparison.pair);
    scene().choice.level = 0.3;
    settle();
    CHECK(present(comparison.cell).cell.vertices.empty());

    workspace.open_cell_at({0.01, 0.01});
    run_until([&] { return workspace.tasks.has(viewer::TaskKind::opening_cell); });
    comparison.close_cell();
    settle();
    CHECK_FALSE(comparison.cell);

    click({0.01, 0.01});
    CHECK(comparison.cell);
    click({3, 3});
    CHECK_FALSE(comparison.cell);
}

} // namespace isomarch::test
