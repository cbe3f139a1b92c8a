#include "tests/guest/vulkan/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/spy.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/extract_in_tiles.hpp>
#include <isomarch/prefix_sum.hpp>

namespace isomarch::test {
namespace {

constexpr const char* ground =
    "float fill(ivec3 origin, vec3 local) { return float(origin.y) + local.y - 9.5; }";
constexpr const char* growing_ball =
    "uniform float radius = 0.8; float map(vec3 p) { return length(p) - radius; }"
    "vec3 color(vec3 p) { return p; }";

ExtractOptions in_frame(double level = 0) {
    return {.level = level, .mode = ExtractMode::per_frame};
}

/// Stands for the host's draw: it reads the buffers, with no barrier of its own.
struct Snapshot {
    Snapshot(Engine& engine, VkCommandBuffer commands, const vulkan::DrawBuffers& mesh)
        : copy(engine.make_buffer(64)) {
        const VkBufferCopy command{mesh.command_offset, 0, sizeof(VkDrawIndexedIndirectCommand)};
        const VkBufferCopy vertex{mesh.position.offset, 32, sizeof(Float3)};
        vkCmdCopyBuffer(commands, mesh.command_buffer, copy.buffer, 1, &command);
        vkCmdCopyBuffer(commands, mesh.position.buffer, copy.buffer, 1, &vertex);
    }

    std::uint32_t triangles() const {
        return copy.as<VkDrawIndexedIndirectCommand>()[0].indexCount / 3;
    }
    Float3 first_position() const {
        return {copy.as<float>()[8], copy.as<float>()[9], copy.as<float>()[10]};
    }

    MappedBuffer copy;
};

} // namespace

TEST_CASE_METHOD(Engine, "a warm frame submits nothing, waits for nothing and allocates nothing") {
    FieldShader shader(context, growing_ball);
    Field sampled(context, shader, Grid::dividing(shader.bounds(), 24));
    FieldShader bounded(context, growing_ball, {.lipschitz = 1});
    Field sparse(context, bounded, sampled.grid());
    Field uploaded(context, ball(30, 9));
    Surface surface(context, {GENERATE(from_range(all_methods))});
    surface.extract(uploaded);
    surface.extract(sampled);
    Terrain terrain(context, {.fill = ground});
    terrain.load({0, 0, 0});
    terrain.finish();
    PrefixSum sum(context);
    AppendBuffer items(context, 4, 100);
    const BufferSlice values = vulkan::slice(make_buffer(400).buffer, 0, 400);

    const auto work = [&](VkCommandBuffer) {
        uploaded.update({}, ball(30, 6.0 + double(frames % 3)));
        surface.extract(uploaded, in_frame());
        sparse.update(bounded);
        surface.extract(sparse, in_frame());
        CHECK_FALSE(bounded.poll_excess_slope());
        shader.set("radius", 0.3 + 0.01 * double(frames));
        sampled.update(shader);
        surface.extract(sampled, in_frame());
        surface.color_by(uploaded, {ColorScale(Colormap::viridis, 0, double(frames))});
        surface.color_by(shader);
        surface.status();
        terrain.edit(SphereBrush{{16, 10, 16}, 3}, {EditMode(frames % 2)});
        terrain.update();
        terrain.cast_ray({{16, 30, 16}, {0, -1, 0}});
        sum.run(values, values);
        items.clear();
        items.write_commands();
        items.poll_counts();
    };
    const auto run_frames = [&](int count) {
        for (; count > 0; --count) {
            frame(work);
            wait(2);
        }
    };
    run_frames(8);
    const Spying spying;
    run_frames(30);
    CHECK(spy.dispatches > 0);
    CHECK(spy.submits + spy.waits + spy.allocations + spy.compilations == 0);

    Surface expected(context);
    expected.extract(sampled);
    CHECK(difference(surface.read(), expected.read(), sampled.grid().to_world, to_the_bit) == "");
}

TEST_CASE_METHOD(Engine, "frames in flight keep their own meshes, and buffers that are replaced") {
    const Volume volume = ball(40, 0);
    std::optional<Field> field(std::in_place, context, volume);
    std::optional<Surface> surface(std::in_place, context);
    surface->extract(*field, {.level = 5});
    frame([&](VkCommandBuffer) { surface->extract(*field, in_frame(12)); });
    wait();

    // The first of these replaces the buffers, after the host has drawn from the old ones.
    hold_gpu();
    std::vector<Snapshot> drawn;
    std::vector<Pending<Mesh>> copies;
    std::vector<std::uint64_t> generations;
    const auto draw = [&](VkCommandBuffer commands) {
        drawn.emplace_back(*this, commands, vulkan::buffers(*surface));
        generations.push_back(vulkan::buffers(*surface).generation);
    };
    frame(draw);
    const std::array levels{12.0, 3.0, 9.0};
    for (const double level : levels)
        frame([&](VkCommandBuffer commands) {
            surface->extract(*field, in_frame(level));
            draw(commands);
            copies.push_back(surface->read_async());
        });
    CHECK(surface->status().state == SurfaceState::pending);
    CHECK_FALSE(copies.front().ready());
    surface.reset();
    field.reset();
    release_gpu();
    wait();

    CHECK(generations[0] != generations[1]);
    CHECK(generations[1] == generations[3]);
    CHECK(drawn[0].triangles() == reference_mesh(volume, 5, Side::below).triangles.size());
    for (std::size_t index = 0; index < levels.size(); ++index) {
        REQUIRE(copies[index].ready());
        const Mesh mesh = copies[index].get();
        CHECK(difference(mesh, reference_mesh(volume, levels[index], Side::below)) == "");
        CHECK(drawn[index + 1].triangles() == mesh.triangles.size());
        const auto [x, y, z] = drawn[index + 1].first_position();
        CHECK(Double3{x, y, z} == mesh.positions.at(0));
    }
}

TEST_CASE_METHOD(Engine, "a world is flown over and dug with no submit, wait or allocation") {
    World world(context, {.fill = ground,
                          .levels = 3,
                          .within = Bounds{{-1e4, 1, -1e4}, {1e4, 30, 1e4}},
                          .gpu_budget = 64 << 20});
    Matrix4 from_above{};
    from_above[0] = from_above[9] = from_above[15] = 1;
    std::vector<Snapshot> drawn;
    const auto run_frames = [&](int count) {
        for (; count > 0; --count, wait(2))
            frame([&](VkCommandBuffer commands) {
                const double x = 3.0 * double(frames);
                world.follow({{x, 10, 0}, 100, 0.3});
                if (frames % 10 == 0)
                    world.edit(SphereBrush{{x, 10, 0}, 3}, {.measures = true});
                (void)world.update();
                const Ray down{{x, 30, 0}, {0, -1, 0}};
                (void)world.cast_rays({&down, 1});
                drawn.emplace_back(*this, commands, vulkan::culled_buffers(world, from_above));
            });
    };
    run_frames(60);
    const Spying spying;
    run_frames(60);
    CHECK(spy.submits + spy.waits + spy.allocations + spy.compilations == 0);
    wait();
    CHECK(drawn.back().triangles() > 0);
    CHECK(vulkan::buffers(world).material_weights.format == VK_FORMAT_R8G8B8A8_UNORM);
}

TEST_CASE_METHOD(Engine, "a terrain is made, loaded and dug within recordings alone") {
    const Spying spying;
    std::optional<Terrain> terrain;
    // The loop is for the guard against software drivers, which would otherwise wait.
    const std::string looping = R"(float fill(ivec3 origin, vec3 local) {
        float height = 0.0;
        for (int i = 0; i < 19; ++i) height += 0.5;
        return float(origin.y) + local.y - height; })";
    frame([&](VkCommandBuffer) {
        terrain.emplace(context, TerrainOptions{.fill = looping});
        terrain->load({0, 0, 0});
        terrain->edit(SphereBrush{{16, 9.5, 16}, 4});
    });
    TerrainState state = TerrainState::pending;
    while (state != TerrainState::current && frames < 20) {
        frame([&](VkCommandBuffer) { state = terrain->update().state; });
        wait(1);
    }
    CHECK(spy.submits == 0);
    const auto hit = terrain->cast_ray({{16, 30, 16}, {0, -1, 0}}).get();
    CHECK(hit.value().position[1] == Approx(5.5).margin(0.05));
    CHECK(vulkan::buffers(*terrain).chunk_origin.format == VK_FORMAT_R32G32B32_SINT);
}

TEST_CASE_METHOD(Engine, "a recording that is not submitted gives an error, and no wrong mesh") {
    const Field field(context, ball(12, 4));
    Surface surface(context);
    surface.extract(field);
    {
        const vulkan::Recording dropped(context, begin_commands(), timeline, 1);
        surface.extract(field, in_frame(1));
    }
    if (GENERATE(false, true))
        frame([&](VkCommandBuffer) { surface.extract(field, in_frame(1)); });
    check_error([&] { surface.read(); }, ErrorCode::device_lost, "was not submitted");
}

TEST_CASE_METHOD(Engine, "a call that would wait within a recording throws, and spoils nothing") {
    const Volume volume = ball(12, 4);
    const Field field(context, volume);
    Surface surface(context);
    surface.extract(field);
    const Pending<Mesh> earlier = surface.read_async();
    earlier.get();
    Terrain terrain(context, {.fill = ground});
    terrain.load({0, 0, 0});
    AppendBuffer items(context, 4, 10);

    frame([&](VkCommandBuffer commands) {
        const auto refuses = [](const std::function<void()>& call) {
            check_error(call, ErrorCode::invalid_argument, "within a Recording");
        };
        refuses([&] { surface.extract(field); });
        refuses([&] { surface.read(); });
        refuses([&] { surface.read_async().get(); });
        refuses([&] { terrain.finish(); });
        refuses([&] { items.read_counts(); });
        refuses([&] { extract_in_tiles(context, source_of(volume), {}, [](const auto&) {}); });
        CHECK_FALSE(earlier.get().triangles.empty());
        check_error([&] { vulkan::Recording(context, commands, timeline, 9); },
                    ErrorCode::invalid_argument, "one Recording");
    });
    CHECK(terrain.finish().triangles == 2 * 32 * 32);
    CHECK(difference(surface.read(), earlier.get()) == "");
    check_error([&] { vulkan::Recording(context, begin_commands(), timeline, frames); },
                ErrorCode::invalid_argument, "has reached 1");
}

} // namespace isomarch::test
