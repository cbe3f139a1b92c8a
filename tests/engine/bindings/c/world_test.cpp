#include "tests/engine/bindings/c/calls.hpp"

namespace isomarch::test {
namespace {

struct SmallWorld : Gpu {
    void open() {
        const double height = 10.25;
        const isomarch_parameter parameter{"height", &height, 1};
        const isomarch_bounds within{{0, 0, 0}, {32, 16, 16}};
        const std::string path = folder / "a.isoworld";
        OK(isomarch_world_create(
            context,
            given(isomarch_world_options{
                .fill = "uniform float height;"
                        "float fill(ivec3 origin, vec3 local, out uint material) {"
                        "    material = 3u; return float(origin.y) + local.y - height; }",
                .parameters = &parameter,
                .parameter_count = 1,
                .spacing = 0.5,
                .levels = 1,
                .within = &within,
                .gpu_budget = 64 << 20,
                .path = path.c_str()}),
            world.place()));
        OK(isomarch_world_follow(world, given(isomarch_viewpoint{}), 1));
        finish();
    }

    void finish() { OK(isomarch_world_finish(world, &status)); }

    isomarch_hit ground_at(double x) const {
        const std::array rays{sized<isomarch_ray>({0, {x, 15, 8}, {0, -1, 0}}),
                              sized<isomarch_ray>({0, {x, 15, 8}, {0, -1, 0}, 1})};
        Owned<isomarch_pending_hits, isomarch_pending_hits_destroy> pending;
        OK(isomarch_world_cast_rays(world, rays.data(), rays.size(), pending.place()));
        std::array<isomarch_hit, 2> hits{sized<isomarch_hit>(), {.is_hit = 1}};
        check_refusal(isomarch_pending_hits_get(pending, hits.data(), 1),
                      ISOMARCH_ERROR_INVALID_ARGUMENT, "2 rays");
        OK(isomarch_pending_hits_get(pending, hits.data(), hits.size()));
        std::int32_t is_ready = 0;
        OK(isomarch_pending_hits_is_ready(pending, &is_ready));
        CHECK((is_ready == 1 && hits[1].is_hit == 0));
        return hits[0];
    }

    bool has_height(double x, double height) const {
        return std::abs(ground_at(x).position[1] - height) < 0.05;
    }

    Folder folder;
    Owned<isomarch_world, isomarch_world_destroy> world;
    isomarch_world_status status = sized<isomarch_world_status>();
};

} // namespace

TEST_CASE_METHOD(SmallWorld, "a world is dug, undone, saved and opened again") {
    open();
    CHECK(has_height(8, 5.125));
    CHECK(ground_at(8).material == 3);
    OK(isomarch_world_checkpoint(world));
    std::uint64_t number = 0;
    OK(isomarch_world_edit(
        world, given(isomarch_edit{.position = {8, 5.125, 8}, .radius = 3, .measures = 1}),
        &number));
    finish();
    REQUIRE(status.removed_count == 1);
    CHECK((status.removed[0].edit == number && status.removed[0].material == 3));
    CHECK(std::abs(status.removed[0].volume / (18 * std::numbers::pi) - 1) < 0.1);
    CHECK((status.can_undo == 1 && status.has_unsaved_edits == 1));

    OK(isomarch_world_undo(world));
    finish();
    CHECK(has_height(8, 5.125));
    OK(isomarch_world_redo(world));
    OK(isomarch_world_request_save(world, nullptr));
    finish();
    CHECK(status.saves == 1);
    open();
    CHECK(has_height(8, 2.125));
}

TEST_CASE_METHOD(SmallWorld, "each shape and mode of an edit reaches the world") {
    open();
    OwnedShader shader;
    OK(isomarch_shader_create(context, "float map(vec3 p) { return length(p) - 0.5; }", nullptr,
                              shader.place()));
    const std::uint8_t material = 9;
    for (const isomarch_edit& edit : std::to_array<isomarch_edit>({
             {.shape = ISOMARCH_BRUSH_BOX,
              .mode = ISOMARCH_EDIT_ADD,
              .position = {3, 5, 8},
              .half_size = {3, 1, 1},
              .rotation = {0, 0, 1, 1},
              .material = &material},
             {.shape = ISOMARCH_BRUSH_CAPSULE,
              .position = {9, 5, 8},
              .end = {12, 5, 8},
              .radius = 2},
             {.shape = ISOMARCH_BRUSH_SHADER, .position = {19, 5, 8}, .shader = shader, .scale = 3},
             {.mode = ISOMARCH_EDIT_PAINT,
              .position = {27, 5, 8},
              .radius = 2,
              .material = &material},
         }))
        OK(isomarch_world_edit(world, given(isomarch_edit(edit)), nullptr));
    OK(isomarch_world_update(world, nullptr));
    finish();
    CHECK((has_height(3, 8) && has_height(12, 3) && has_height(19, 3.5) && has_height(27, 5.125)));
    CHECK((ground_at(3).material == 9 && ground_at(27).material == 9));
    check_refusal(isomarch_world_edit(world, given(isomarch_edit{.shape = 4}), nullptr),
                  ISOMARCH_ERROR_INVALID_ARGUMENT, "shape");
}

TEST_CASE_METHOD(SmallWorld, "a world gives its chunks, colliders, buffers and samples") {
    open();
    OK(isomarch_world_collide_around(world, std::array<double, 3>{24, 8, 8}.data(), 1, 1));
    finish();
    REQUIRE(status.changed_collider_count == 1);
    CHECK(status.changed_colliders[0] == 1);
    OwnedPendingMesh pending;
    OwnedMesh mesh;
    OK(isomarch_world_read_collider(world, status.changed_colliders, pending.place()));
    OK(isomarch_pending_mesh_get(pending, mesh.place()));
    CHECK(measured(mesh).bounds.lower[0] == 16);
    CHECK(arrays_of(mesh).material_indices[0] == 3);

    const isomarch_chunk* chunks = nullptr;
    std::size_t count = 0;
    OK(isomarch_world_get_chunks(world, &chunks, &count));
    REQUIRE(count == 2);
    OK(isomarch_world_read_mesh(world, chunks[1].index, chunks[1].level, pending.place()));
    OK(isomarch_pending_mesh_get(pending, mesh.place()));
    CHECK(measured(mesh).bounds.lower[0] == chunks[1].bounds.lower[0]);

    auto all = sized<isomarch_buffers>();
    auto culled = all;
    OK(isomarch_world_get_buffers(world, nullptr, &all));
    const std::array<double, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    OK(isomarch_world_get_buffers(world, identity.data(), &culled));
    CHECK((all.command_count == 2 && all.to_world[0] == 0.5 && all.chunk_origin.buffer != 0));
    CHECK(culled.command_buffer != all.command_buffer);

    float sample = -0.5;
    OwnedVolume values;
    OwnedVolume materials;
    OK(isomarch_volume_view(
        given(isomarch_volume_info{.size = {1, 1, 1}, .type = ISOMARCH_SAMPLE_FLOAT32}), &sample,
        values.place()));
    const isomarch_region place{{5, 20, 5}, {1, 1, 1}};
    OK(isomarch_world_write_samples(world, place.origin, values, 7));
    sample = 0;
    OK(isomarch_world_wait_for_samples(world, &place, values.place(), materials.place()));
    const void* read = nullptr;
    OK(isomarch_volume_get_samples(values, &read));
    CHECK(std::abs(*static_cast<const float*>(read) + 0.5) < 1e-3);
    OK(isomarch_volume_get_samples(materials, &read));
    CHECK(*static_cast<const std::uint8_t*>(read) == 7);
}

} // namespace isomarch::test
