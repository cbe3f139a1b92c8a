#include "tests/engine/terrain/world/drawn.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <numbers>

namespace isomarch::test {
namespace {

constexpr Viewpoint close_by{{0, 10, 0}, 100, 0.3};

World seen_world(const WorldOptions& options, const Viewpoint& viewpoint = close_by) {
    World world(gpu(), options);
    world.follow(viewpoint);
    world.finish();
    return world;
}

} // namespace

TEST_CASE("a brush shows in its own frame, also in chunks that were empty") {
    World world = seen_world(small_world(layered_plain));
    world.edit(SphereBrush{{0, 5, 0}, 8});
    CHECK(world.update().has_changed);
    CHECK(ground_at(world, 0.1, 0.1).position[1] == Approx(-3).margin(0.05));
    CHECK(ground_at(world, 0.1, 0.1).material == 2);
    CHECK(Drawn(world).defect(rim_of(world)) == "");
}

TEST_CASE("a dig in the air leaves no command") {
    World world = seen_world(small_world(layered_plain), {{0, 10, 0}, 30});
    const std::size_t chunks = world.chunks().size();
    world.edit(SphereBrush{{0, 2, 0}, 1}, {EditMode::add});
    world.edit(SphereBrush{{0, 30, 0}, 1});
    CHECK(world.finish().chunks == chunks);
}

TEST_CASE("a brush that is held down lets colliders load") {
    World world = seen_world(small_world(layered_plain, 1), {{0, 10, 0}, 50});
    world.collide_around({900, 10, 16}, 1);
    WorldStatus status;
    for (int frame = 0; frame < 12; ++frame, device().finish()) {
        world.edit(SphereBrush{{16, 0, 16}, 15}, {EditMode(frame % 2)});
        status = world.update();
    }
    CHECK(status.pending_colliders == 0);
}

TEST_CASE("an edit keeps its shape and material at every level") {
    World world(gpu(), small_world(layered_plain));
    world.edit(SphereBrush{{35, 0, 29}, 28}, {.mode = EditMode::add, .material = 200});
    for (int level = 0; level < 4; ++level) {
        CAPTURE(level);
        world.follow({{0, 10, level == 0 ? 0 : 64.0 * (1 << level) - 30}, 600, 0.3});
        world.finish();
        for (const double x : {0.0, 7.0, 14.0}) {
            const RayHit hit = ground_at(world, 35 + x, 29);
            CHECK(hit.level == level);
            CHECK(hit.position[1] ==
                  Approx(std::sqrt(28 * 28 - x * x)).margin(0.03 + 0.012 * (1 << 2 * level)));
            CHECK(hit.material == 200);
        }
    }
}

TEST_CASE("paint changes materials and their weights, and flattening makes a plane") {
    World world = seen_world(small_world(layered_plain));
    world.edit(SphereBrush{{16, 10, 16}, 6}, {.mode = EditMode::paint, .material = 9});
    world.edit(SphereBrush{{-16, 10, 0}, 12},
               {.mode = EditMode::flatten, .plane = {{-16, 9, 0}, {-0.25, 1, 0}}});
    world.finish();
    CHECK(ground_at(world, 16, 16).material == 9);
    CHECK(ground_at(world, 16, 16).position[1] == Approx(10.25));
    CHECK(ground_at(world, 24, 16).material == 1);
    for (const double x : {-4, 0, 4})
        CHECK(ground_at(world, -16 + x, 1).position[1] == Approx(9 + x / 4).margin(0.01));

    const Mesh mesh = world.read_mesh({}).get();
    const auto& indices = mesh.attribute(material_indices_attribute)->values;
    const auto& weights = mesh.attribute(material_weights_attribute)->values;
    int blended = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        std::map<float, double> shares;
        for (std::size_t slot = 4 * vertex; slot < 4 * vertex + 4; ++slot)
            shares[indices.at(slot)] += weights.at(slot);
        const double distance =
            std::hypot(mesh.positions[vertex][0] - 16, mesh.positions[vertex][2] - 16);
        CHECK(shares[1] + shares[9] == Approx(1));
        CHECK((std::abs(distance - 6.5) < 1.1 || shares[9] == double(distance < 6.5)));
        blended += int(shares[1] > 0 && shares[9] > 0);
    }
    CHECK(blended > 30);
}

TEST_CASE("a dig tells how much of each material it has removed") {
    WorldOptions options = small_world(layered_plain);
    options.spacing = 0.5;
    World world(gpu(), options);
    const SphereBrush ball{{0, 5.125, 0}, 5};
    world.edit(SphereBrush{{50, 5, 0}, 2});
    const std::uint64_t first = world.edit(ball, {.measures = true});
    const std::uint64_t again = world.edit(ball, {.measures = true});
    const auto removed = world.finish().removed;
    REQUIRE(removed.size() == 2);
    CHECK((removed[0].edit == first && removed[1].edit == again));
    // The layers meet between the samples 6 and 7.
    const double cap = 5 - (5.125 - 3.25);
    const double below = std::numbers::pi * cap * cap * (15 - cap) / 3;
    CHECK(removed[0].by_material.size() == 2);
    CHECK(removed[0].by_material.at(2) == Approx(below).epsilon(0.02));
    CHECK(removed[0].by_material.at(1) == Approx(std::numbers::pi * 250 / 3 - below).epsilon(0.02));
    CHECK(removed[1].by_material.empty());
    CHECK(world.update().removed.empty());
}

TEST_CASE("steps of edits are undone and redone to the bit, at every level") {
    World world = seen_world(small_world(caved_hills), {{0, 0, 0}, 150, 0.3});
    FieldShader shape(gpu(), "uniform float size; float map(vec3 p) { return length(p) - size; }");
    shape.set("size", 0.9);
    world.edit(SphereBrush{{20, 0, 0}, 5});
    CHECK_FALSE(world.finish().can_undo);
    std::vector states{Drawn(world)};
    for (int step = 0; step < 3; ++step) {
        world.checkpoint();
        world.edit(CapsuleBrush{{0, 0, 3.0 * step}, {130, 5, 10}, 7}, {EditMode(step)});
        world.edit(ShaderBrush{&shape, {-9.0 * step, 8, 0}, 9}, {EditMode::add});
        world.finish();
        CHECK(states.back() != Drawn(world));
        states.emplace_back(world);
    }
    for (int step = 2; step >= 0; --step) {
        world.undo();
        CHECK(world.finish().can_undo == (step > 0));
        CHECK((Drawn(world) == states[step]));
    }
    world.undo();
    world.redo();
    world.redo();
    CHECK(world.finish().can_redo);
    CHECK((Drawn(world) == states[2]));
    world.edit(SphereBrush{{}, 9});
    CHECK_FALSE(world.finish().can_redo);
    world.undo();
    world.finish();
    CHECK((Drawn(world) == states[2]));
}

TEST_CASE("a shader brush keeps the parameters that it had, and outlives its shader") {
    World world = seen_world(small_world(layered_plain));
    {
        FieldShader shape(gpu(),
                          "uniform float size; float map(vec3 p) { return length(p) - size; }");
        shape.set("size", 0.5);
        world.edit(ShaderBrush{&shape, {0, 10, 0}, 10});
        shape.set("size", 0.9);
    }
    world.finish();
    CHECK(ground_at(world, 0, 0).position[1] == Approx(5).margin(0.01));
}

TEST_CASE("samples that are written come back, and show from afar") {
    World world(gpu(), small_world("", 3));
    const Volume rock = ball(41, 17);
    world.write_samples({50, -20, -20}, rock, 7);
    const auto [values, materials] = world.wait_for_samples({{49, -20, -20}, {42, 41, 41}});
    CHECK(values.value({0, 0, 0}) == 3);
    CHECK(materials.value({0, 0, 0}) == 0);
    for (int i = 0; i < 41; ++i) {
        CHECK(values.value({i + 1, i, 40 - i}) == Approx(rock.value({i, i, 40 - i})).epsilon(4e-5));
        CHECK(materials.value({i + 1, i, 20}) == 7);
    }
    world.follow({{400, 0, 0}, 400, 0.3});
    world.finish();
    CHECK(ground_at(world, 70, 0).level == 2);
    CHECK(ground_at(world, 70, 0).position[1] == Approx(17).margin(0.15));
    CHECK(Drawn(world).defect([](const Double3&) { return false; }) == "");
}

TEST_CASE("a brush that spans more than the budget has room for gives the memory back") {
    World world = seen_world(small_world(layered_plain, 2), {{0, 10, 0}, 70});
    world.edit(BoxBrush{{0, 10, 0}, {100, 20, 100}}, {EditMode::add});
    CHECK(world.update().gpu_bytes > 64 << 20);
    for (int frame = 0; frame < 3; ++frame, (void)world.update())
        CHECK(Drawn(world).defect(rim_of(world)) == "");
    CHECK(world.finish().gpu_bytes <= 64 << 20);
    CHECK(ground_at(world, 40, 40).position[1] == Approx(30).margin(0.01));
    CHECK(world.wait_for_samples({{90, 20, 90}, {1, 1, 1}}).values.value({}) < 0);
}

} // namespace isomarch::test
