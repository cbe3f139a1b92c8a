#include "tests/faults/census.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/prefix_sum.hpp>
#include <isomarch/renderer.hpp>
#include <isomarch/world.hpp>

namespace isomarch::test {
namespace {

int refusals = 0;

/// Does what a host would: if the call is refused, it makes the same call again.
template <typename Call>
auto insist(Call&& call) {
    try {
        return call();
    } catch (const Error& error) {
        CAPTURE(error.what());
        CHECK(error.code() == ErrorCode::too_large);
        ++refusals;
        return call();
    }
}

/// Runs a job once for each of its allocations, with that one failing.
void check_each_shortage(const std::function<Mesh()>& job) {
    const Mesh expected = job();
    const Census census(gpu());
    const auto objects = census.take();
    for (int allocation = 0;; ++allocation) {
        CAPTURE(allocation);
        const Spying shortage({.refused_allocation = allocation});
        refusals = 0;
        CHECK(difference(job(), expected, {}, to_the_bit).empty());
        if (!spy.has_refused()) {
            REQUIRE(allocation > 0);
            break;
        }
        CHECK(refusals <= 1);
    }
    CHECK(census.take() == objects);
}

} // namespace

TEST_CASE("a surface that was refused memory gives the right mesh when asked again") {
    const Method method = GENERATE(from_range(all_methods));
    const LoweredLimits limits(all_grids_large);
    const Volume small = ball(12, 4);
    const Volume large = waves({40, 35, 20});
    check_each_shortage([&] {
        Surface surface = insist([&] { return Surface(gpu(), {method}); });
        for (const Volume& volume : {small, large}) {
            const Field field = insist([&] { return Field(gpu(), volume); });
            insist([&] { surface.extract(field, {.level = 0.1}); });
            insist([&] { surface.extract(field); });
            insist([&] { surface.color_by(field); });
        }
        return insist([&] { return surface.read(); });
    });
}

TEST_CASE("a terrain that was refused memory loses no edit") {
    const TerrainOptions options{
        .fill = "float fill(ivec3 origin, vec3 local) { return float(origin.y) + local.y - 9.5; }"};
    const Volume rubble = noise({24, 24, 24}, 3);
    check_each_shortage([&] {
        Terrain terrain = insist([&] { return Terrain(gpu(), options); });
        insist([&] { terrain.edit(SphereBrush{{30, 10, 16}, 5}); });
        terrain.load({0, 0, 0});
        terrain.load({1, 0, 0});
        insist([&] { terrain.finish(); });
        insist([&] { terrain.write_samples({4, 4, 4}, rubble); });
        insist([&] { terrain.edit(SphereBrush{{60, 10, 16}, 6}, {EditMode::smooth}); });
        insist([&] { terrain.revert({2, 0, 0}); });
        insist([&] { terrain.finish(); });
        CHECK(insist([&] { return terrain.cast_ray({{45, 30, 5}, {0, -1, 0}}); }).get());
        insist([&] { terrain.read_samples({{}, {4, 4, 4}}); });
        const auto mesh_of = [&](int x) { return terrain.read_mesh({x, 0, 0}).get(); };
        return insist([&] { return join({mesh_of(0), mesh_of(1)}); });
    });
}

TEST_CASE("a world that was refused memory throws in no update, and loses no edit") {
    const WorldOptions options{
        .fill = "float fill(ivec3 origin, vec3 local) { return float(origin.y) + local.y - 9.5; }",
        .levels = 2,
        .within = Bounds{{1, 1, 1}, {30, 30, 30}},
        .gpu_budget = 64 << 20};
    check_each_shortage([&] {
        World world = insist([&] { return World(gpu(), options); });
        world.follow({{16, 16, 16}, 8});
        world.checkpoint();
        world.edit(SphereBrush{{16, 10, 16}, 5});
        world.edit(SphereBrush{{16, 5, 16}, 6}, {EditMode::smooth});
        world.undo();
        world.redo();
        while (world.update().state != TerrainState::current)
            device().finish();
        return insist([&] { return world.read_mesh({}).get(); });
    });
}

TEST_CASE("an object that finds no memory is not made, and leaves nothing behind") {
    const auto make = GENERATE(
        as<void (*)()>{}, [] { const AppendBuffer made(gpu(), 16, 100); },
        [] { const PrefixSum made(gpu()); },
        [] { gpu().backend() == Backend::opengl ? void(Occluder(gpu())) : void(Terrain(gpu())); },
        [] { const Surface made(gpu()); }, [] { const Field made(gpu(), ball(4, 1)); });
    make();
    const Census census(gpu());
    const auto objects = census.take();
    {
        const Spying shortage({.refused_allocation = 0});
        check_error(make, ErrorCode::too_large, "has no memory for");
    }
    CHECK(census.take() == objects);
}

} // namespace isomarch::test
