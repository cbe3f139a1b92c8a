#include "tests/engine/terrain/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch::test {
namespace {

constexpr Bounds ground_layer{{-infinity, 0, -infinity}, {infinity, 32, infinity}};
constexpr std::size_t triangles_per_plain_chunk = 2048;

/// A block of noise with air around it, whose mesh is large for its size.
Volume rubble(int edge) {
    return noise({edge, edge, edge}, 3);
}

bool is_loaded(const Terrain& terrain, const Int3& index) {
    return std::ranges::any_of(terrain.chunks(), [&](const TerrainChunk& chunk) {
        return chunk.index == index && chunk.loaded;
    });
}

} // namespace

TEST_CASE("a fill gets its chunk's origin, a local position and its parameters") {
    Terrain terrain(gpu(), {.fill = R"(uniform float seed;
        float fill(ivec3 origin, vec3 local) { return float(origin.x) * seed + local.x; })",
                            .parameters = {{.name = "seed", .value = {100}}}});
    const Volume row = terrain.read_samples({{-1, 5, 5}, {35, 1, 1}}).get();
    CHECK(row.value({0, 0, 0}) == -3200 + 31);
    CHECK(row.value({1, 0, 0}) == 0);
    CHECK(row.value({34, 0, 0}) == 3200 + 1);
    CHECK(terrain.chunks().empty());
}

TEST_CASE("an update that lacks room for one chunk changes none") {
    Terrain terrain = eight_chunks({.fill = planet});
    const Mesh before = whole_mesh(terrain);
    terrain.edit(SphereBrush{{0, -20, 0}, 3});
    terrain.write_samples({2, 2, 2}, rubble(26));
    CHECK(terrain.update().state == TerrainState::pending);
    CHECK(difference(whole_mesh(terrain), before, {}, to_the_bit) == "");

    const TerrainStatus failed = terrain.update();
    CHECK(failed.state == TerrainState::over_capacity);
    CHECK(failed.changed.empty());
    CHECK(failed.dirty_chunks == 5);
    CHECK(difference_from_fresh(terrain) == "");

    const TerrainStatus caught_up = terrain.update();
    CHECK(caught_up.state == TerrainState::current);
    CHECK(caught_up.changed ==
          std::vector<Int3>{{-1, -1, -1}, {-1, -1, 0}, {0, -1, -1}, {0, -1, 0}, {0, 0, 0}});
    CHECK(terrain.update().changed.empty());
}

TEST_CASE("a small edit shows after one update, even while chunks are loading") {
    Terrain terrain = eight_chunks({.fill = plain, .loads_per_update = 2});
    for (int x = 1; x < 9; ++x)
        terrain.load({x, 0, 0});
    for (int depth = 1; depth <= 3; ++depth) {
        terrain.edit(SphereBrush{{0, 18.25 - depth, 0}, 8});
        CHECK(terrain.update().state == TerrainState::pending);
        CHECK(height_at(terrain, 0, 0) == Approx(10.25 - depth).margin(0.01));
    }
    CHECK(terrain.finish().loaded_chunks == 16);
}

TEST_CASE("meshes beyond the device leave the old ones, until there is room") {
    const LoweredLimits limits({.storage_block_bytes = 1 << 20});
    Terrain terrain = eight_chunks({.fill = planet});
    const Mesh before = whole_mesh(terrain);
    const Region region{{-20, -20, -20}, {40, 40, 40}};
    const Volume saved = terrain.read_samples(region).get();
    terrain.write_samples(region.origin, rubble(40));
    check_error([&] { terrain.finish(); }, ErrorCode::too_large, "drop some");
    CHECK(terrain.update().state == TerrainState::too_large);
    CHECK(difference(whole_mesh(terrain), before, {}, to_the_bit) == "");

    terrain.write_samples(region.origin, saved);
    CHECK(terrain.finish().state == TerrainState::current);
    CHECK(difference_from_fresh(terrain) == "");
}

TEST_CASE("more dirty chunks than a batch takes change in one update") {
    const LoweredLimits limits({.storage_block_bytes = 7 << 17});
    Terrain terrain = eight_chunks({});
    terrain.edit(SphereBrush{{}, 6}, {EditMode::add});
    std::vector<Int3> changed;
    for (; changed.empty(); device().finish()) {
        changed = terrain.update().changed;
        CHECK(defect(whole_mesh(terrain), true) == "");
    }
    CHECK(changed.size() == 8);
    CHECK(defect(whole_mesh(terrain), true) == "");
    CHECK(difference_from_fresh(terrain) == "");
}

TEST_CASE("samples beyond the device are refused") {
    const LoweredLimits limits({.texture_edge = 70});
    Terrain terrain = eight_chunks({.fill = plain});
    check_error([&] { terrain.edit(SphereBrush{{30, 10, 0}, 4}); }, ErrorCode::too_large,
                "chunks are more than the 8");
    CHECK(std::ranges::none_of(terrain.chunks(), &TerrainChunk::edited));
}

TEST_CASE("loads beyond the device are a state, and take what there is") {
    const LoweredLimits limits({.texture_edge = 70});
    Terrain terrain(gpu(), {.fill = plain, .loads_per_update = 5});
    for (int x = 0; x < 10; ++x)
        terrain.load({x, 0, 0});
    TerrainStatus status;
    for (int frame = 0; frame < 8; ++frame, device().finish())
        status = terrain.update();
    CHECK(status.state == TerrainState::too_large);
    CHECK(status.triangles == 8 * triangles_per_plain_chunk);
    check_error([&] { terrain.finish(); }, ErrorCode::too_large, "drop some");
    terrain.drop({0, 0, 0});
    terrain.drop({1, 0, 0});
    CHECK(terrain.finish().triangles == 8 * triangles_per_plain_chunk);
}

TEST_CASE("the nearest chunks load first, also after the point has turned back") {
    Terrain terrain(gpu(), {.fill = plain, .loads_per_update = 1});
    terrain.follow({100, 10, 5}, {.radius = 100, .within = ground_layer});
    terrain.follow({5, 10, 5}, {.radius = 100, .within = ground_layer});
    std::vector<Int3> changed;
    for (; changed.empty(); device().finish())
        changed = terrain.update().changed;
    CHECK(changed == std::vector<Int3>{{0, 0, 0}});
}

TEST_CASE("edits outlast a drop, reach unloaded chunks, and end with a revert") {
    Terrain terrain = eight_chunks({.fill = plain});
    const Mesh untouched = whole_mesh(terrain);
    terrain.drop({-1, 0, 0});
    CHECK(terrain.update().changed == std::vector<Int3>{{-1, 0, 0}});
    terrain.edit(SphereBrush{{0, 10.25, 16}, 6});
    terrain.drop({0, 0, 0});
    terrain.finish();
    CHECK(terrain.read_mesh({0, 0, 0}).get().triangles.empty());
    const auto is_kept = [](const TerrainChunk& chunk) { return chunk.edited && !chunk.loaded; };
    CHECK(std::ranges::count_if(terrain.chunks(), is_kept) == 2);

    terrain.load({-1, 0, 0});
    terrain.load({0, 0, 0});
    terrain.finish();
    CHECK(height_at(terrain, -3, 16) == Approx(10.25 - std::sqrt(27)).margin(0.05));
    CHECK(height_at(terrain, 3, 16) == Approx(10.25 - std::sqrt(27)).margin(0.05));

    terrain.revert({0, 0, 0});
    terrain.finish();
    CHECK(height_at(terrain, 3, 16) == 10.25);
    CHECK(difference_from_fresh(terrain) == "");
    terrain.revert({-1, 0, 0});
    terrain.finish();
    CHECK(difference(whole_mesh(terrain), untouched, {}, to_the_bit) == "");
}

TEST_CASE("a chunk that loads beside an edited one meets it") {
    Terrain terrain(gpu(), {.fill = planet});
    terrain.write_samples({0, 0, 0}, rubble(20));
    terrain.follow({}, {.radius = 0, .within = Bounds{{-32, -32, -32}, {32, 32, 32}}});
    CHECK(terrain.finish().loaded_chunks == 8);
    CHECK(defect(whole_mesh(terrain), true) == "");
    CHECK(difference_from_fresh(terrain) == "");
}

TEST_CASE("chunks follow a point, nearest first, in memory that does not creep") {
    Terrain terrain(gpu(), {.fill = plain, .loads_per_update = 1});
    const FollowOptions around{.radius = 20, .within = ground_layer};
    terrain.follow({5, 40, 5}, around);
    while (terrain.update().changed.empty()) {
    }
    CHECK(terrain.read_mesh({0, 0, 0}).get().triangles.size() == triangles_per_plain_chunk);
    CHECK(terrain.finish().triangles == 9 * triangles_per_plain_chunk);

    // The last chunks are dropped while the GPU is still at work on them.
    const auto travel = [&](int from, int to) {
        for (int step = from; step < to; ++step) {
            terrain.follow({32.0 * step, 10, 5}, around);
            for (int frame = 0; frame < (step % 4 == 0 ? 0 : 4); ++frame)
                terrain.update();
        }
        return terrain.finish();
    };
    const TerrainStatus early = travel(0, 6);
    const TerrainStatus late = travel(6, 18);
    CHECK(late.triangles == late.loaded_chunks * triangles_per_plain_chunk);
    CHECK(late.triangles == whole_mesh(terrain).triangles.size());
    CHECK(late.sample_bytes == early.sample_bytes);
    CHECK(late.mesh_bytes == early.mesh_bytes);
    CHECK(is_loaded(terrain, {18, 0, 1}));
    CHECK(is_loaded(terrain, {15, 0, 0}));
    CHECK(!is_loaded(terrain, {14, 0, 0}));
}

TEST_CASE("a chunk dropped and loaded at any stage ends up meshed once") {
    Terrain terrain(gpu(), {.fill = plain});
    for (int updates = 0; updates < 4; ++updates) {
        terrain.load({0, 0, 0});
        for (int update = 0; update < updates; ++update)
            terrain.update();
        terrain.drop({0, 0, 0});
        terrain.load({0, 1, 0}); // Air, which takes over the slot.
        terrain.load({0, 0, 0});
        CHECK(terrain.finish().triangles == triangles_per_plain_chunk);
        CHECK(whole_mesh(terrain).triangles.size() == triangles_per_plain_chunk);
        terrain.drop({0, 0, 0});
        terrain.drop({0, 1, 0});
    }
}

TEST_CASE("rays hit the first triangle, also along chunk borders") {
    Terrain terrain = eight_chunks({.spacing = 0.5});
    CHECK(!terrain.cast_ray({}).get());
    terrain.edit(SphereBrush{{}, 10.1}, {EditMode::add});
    terrain.finish();

    std::vector<std::pair<Double3, Pending<std::optional<RayHit>>>> rays;
    for (int i = 0; i < 27; ++i)
        if (const Int3 step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}; step != Int3{}) {
            const Double3 from{1e6 * step[0], 1e6 * step[1], 1e6 * step[2]};
            rays.emplace_back(from, terrain.cast_ray({from, {-from[0], -from[1], -from[2]}}));
        }
    for (const auto& [from, pending] : rays) {
        const double length = std::hypot(from[0], from[1], from[2]);
        const RayHit hit = pending.get().value_or(RayHit{});
        CHECK(length - hit.distance == Approx(10.1).margin(0.02));
        for (int axis = 0; axis < 3; ++axis) {
            CHECK(hit.position[axis] == Approx(10.1 * from[axis] / length).margin(0.02));
            CHECK(hit.normal[axis] == Approx(from[axis] / length).margin(0.02));
        }
    }

    const RayHit from_inside = terrain.cast_ray({{1, 1, 1}, {-1, 0, 0}}).get().value_or(RayHit{});
    CHECK(from_inside.distance == Approx(11).margin(0.02));
    CHECK(from_inside.chunk == Int3{-1, 0, 0});
    CHECK(!terrain.cast_ray({{1, 1, 1}, {-1, 0, 0}, 10.9}).get());
    CHECK(!terrain.cast_ray({{11, 1, 1}, {1, 0, 0}}).get());
}

TEST_CASE("results outlive their terrain") {
    std::optional terrain = eight_chunks({.fill = plain});
    const auto hit = terrain->cast_ray({{1, 20, 1}, {0, -1, 0}});
    const auto samples = terrain->read_samples({{0, 12, 0}, {1, 1, 1}});
    terrain.reset();
    CHECK(hit.get().value_or(RayHit{}).distance == Approx(9.75));
    CHECK(samples.get().value({}) == 1.75);
}

TEST_CASE("wrong options and places are refused") {
    constexpr ErrorCode wrong = ErrorCode::invalid_argument;
    const auto make = [](const TerrainOptions& options) {
        return [=] { const Terrain terrain(gpu(), options); };
    };
    check_error(make({.spacing = 0}), wrong, "spacing");
    check_error(make({.loads_per_update = 0}), wrong, "loads_per_update");
    check_error(make({.fill = "float map(vec3 p) { return p.y; }"}), ErrorCode::shader,
                "does not define float fill(");
    check_error(make({.fill = "float fill(ivec3 o, vec3 p) {\nreturn q; }"}), ErrorCode::shader,
                "fill:2:");
    check_error(make({.fill = "buffer B { float b; }; float fill(ivec3 o, vec3 p) { return b; }"}),
                ErrorCode::unsupported, "reads the buffer B");

    Terrain terrain(gpu());
    check_error([&] { terrain.load({1 << 30, 0, 0}); }, wrong, "a terrain ends");
    check_error([&] { terrain.follow({}, {.radius = -1}); }, wrong, "radius");
    check_error([&] { terrain.follow({}, {.radius = 1e5}); }, ErrorCode::too_large, "smaller");
    check_error([&] { terrain.follow({}, {.within = Bounds{}}); }, wrong, "empty");
    check_error([&] { terrain.cast_ray({{}, {}}); }, wrong, "direction");
    CHECK(terrain.finish().loaded_chunks == 0);
}

} // namespace isomarch::test
