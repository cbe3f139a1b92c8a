#include "tests/engine/terrain/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include "engine/terrain/terrain_state.hpp"

#include <algorithm>
#include <random>

namespace isomarch::test {

TEST_CASE("no crack shows and no call waits, however late the GPU reports") {
    Terrain terrain = eight_chunks({.fill = planet});
    const Spying spying;
    std::mt19937 random(11);
    const auto from = [&](int least, int count) { return least + int(random() % count); };
    int failures = 0;
    for (int frame = 0; frame < 48; ++frame) {
        CAPTURE(frame);
        spy.gpu_lags = frame % 8 != 7 && frame % 12 != 0;
        spy.waits = 0;
        // Rubble overfills a chunk, and the next frames' edits are on its borders.
        if (frame % 8 == 0)
            terrain.write_samples({frame / 8 % 2 * -27, frame / 16 % 2 * -27, 0},
                                  noise({24, 24, 4 + frame / 3}, frame));
        else
            terrain.edit(SphereBrush{{1.0 * from(-20, 40), 1.0 * from(-20, 40), 0}, 4},
                         {EditMode(frame % 2)});
        failures += int(terrain.update().state == TerrainState::over_capacity);
        terrain.cast_ray({});
        terrain.read_samples({{}, {2, 2, 2}});
        terrain.read_mesh({});
        CHECK(spy.waits == 0);
        if (frame % 3 == 1)
            REQUIRE(defect(whole_mesh(terrain), true) == "");
    }
    CHECK(failures > 0);
    spy.gpu_lags = false;
    terrain.finish();
    CHECK(difference_from_fresh(terrain) == "");
}

TEST_CASE("loads, drops and edits in any order end in the meshes of the samples") {
    Terrain terrain(gpu(), {.fill = plain, .loads_per_update = 2});
    const Spying spying;
    std::mt19937 random(5);
    const auto any_chunk = [&] {
        return Int3{-int(random() % 2), -int(random() % 2), -int(random() % 2)};
    };
    const auto near_zero = [&] { return double(random() % 24) - 12; };
    for (int round = 0; round < 3; ++round) {
        for (int step = 0; step < 120; ++step) {
            spy.gpu_lags = random() % 3 != 0;
            switch (random() % 8) {
            case 0: terrain.drop(any_chunk()); break;
            case 1: terrain.revert(any_chunk()); break;
            case 2:
                terrain.edit(SphereBrush{{near_zero(), near_zero(), near_zero()}, 6},
                             {EditMode(step % 3)});
                break;
            case 3:
            case 4: terrain.load(any_chunk()); break;
            default: terrain.update();
            }
        }
        spy.gpu_lags = false;
        terrain.follow({}, {.within = Bounds{{-32, -32, -32}, {32, 32, 32}}});
        const TerrainStatus status = terrain.finish();
        CHECK(status.triangles == whole_mesh(terrain).triangles.size());
        CHECK(difference_from_fresh(terrain) == "");
    }
}

TEST_CASE("an update takes as many dispatches for eight chunks as for one, and none for none") {
    Terrain terrain = eight_chunks({.fill = plain});
    const LoweredLimits as_if_large(all_grids_large);
    const Spying spying;
    const auto dispatches_after = [&](const Brush& brush) {
        terrain.edit(brush);
        terrain.finish();
        terrain.edit(brush);
        spy.dispatches = 0;
        terrain.finish();
        return spy.dispatches;
    };
    const int for_one = dispatches_after(SphereBrush{{16, 10, 16}, 4});
    CHECK(for_one > 0);
    CHECK(dispatches_after(SphereBrush{{}, 12}) == for_one);
    spy.dispatches = 0;
    terrain.update();
    CHECK(spy.dispatches == 0);
}

TEST_CASE("no shader is compiled after the first load, however many chunks are dirty") {
    Terrain terrain(fresh_gpu(), {.fill = plain, .loads_per_update = GENERATE(1, 2)});
    terrain.load({0, 0, 0});
    terrain.load({1, 0, 0});
    terrain.finish();

    const Spying spying;
    for (const int x : {16, 32}) {
        terrain.edit(SphereBrush{{1.0 * x, 10, 16}, 4});
        CHECK(std::ssize(terrain.finish().changed) == x / 16);
    }
    CHECK(spy.compilations == 0);
}

TEST_CASE("the commands draw the loaded chunks, each at its origin") {
    Terrain terrain = eight_chunks({.fill = planet, .spacing = 0.5});
    terrain.drop({0, 0, 0});
    terrain.load({5, 0, 0});
    const TerrainStatus status = terrain.finish();
    const MeshLayout buffers = detail::Access::state(terrain).pool.layout();
    const auto commands = contents<march::DrawCommand>(buffers.commands.whole());
    const auto origins = contents<glm::ivec4>(buffers.chunk_origins->whole());
    const auto vertices = contents<GridVertex>(buffers.storage.vertices().whole());
    const auto all_indices = contents(buffers.storage.indices().whole());
    std::uint64_t indices = 0;
    for (int number = 0; number < buffers.command_count; ++number)
        indices += std::uint64_t{commands.at(number).index_count} * commands[number].instance_count;
    CHECK(indices == 3 * status.triangles);

    for (const TerrainChunk& chunk : terrain.chunks()) {
        REQUIRE(chunk.command.has_value() == (chunk.index[0] != 5));
        if (!chunk.command)
            continue;
        const march::DrawCommand& command = commands.at(*chunk.command);
        const glm::ivec4 stored = origins.at(command.base_instance);
        const Int3 origin{stored.x, stored.y, stored.z};
        const Float3 local =
            vertices.at(command.base_vertex + all_indices.at(command.first_index)).position;
        const Double3 drawn =
            terrain.to_world().apply({origin[0] + double{local[0]}, origin[1] + double{local[1]},
                                      origin[2] + double{local[2]}});

        const Mesh mesh = terrain.read_mesh(chunk.index).get();
        CHECK(origin == chunk.samples.origin);
        CHECK(command.index_count == 3 * mesh.triangles.size());
        CHECK(drawn == mesh.positions[mesh.triangles[0][0]]);
        for (int axis = 0; axis < 3; ++axis)
            CHECK(std::ranges::all_of(mesh.positions, [&](const Double3& p) {
                return p[axis] >= chunk.bounds.lower[axis] && p[axis] <= chunk.bounds.upper[axis];
            }));
    }
}

} // namespace isomarch::test
