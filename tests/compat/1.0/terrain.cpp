// Editable terrain.
#include "check.hpp"

#include <isomarch/brush.hpp>
#include <isomarch/terrain.hpp>

#include <set>

namespace compat {
namespace {

/// Level ground at a height of 21 in the world, with the chunk at the origin loaded.
Terrain plain(const Context& gpu) {
    Terrain terrain(gpu, TerrainOptions{.fill = R"(
                              uniform float height;
                              float fill(ivec3 chunk_origin, vec3 local) {
                                  return float(chunk_origin.y) + local.y - height;
                              })",
                                        .parameters = {{.name = "height", .value = {10.5}}},
                                        .spacing = 2,
                                        .loads_per_update = 8,
                                        .chunk_capacity = 4,
                                        .vertex_capacity = 10000});
    terrain.load({0, 0, 0});
    return terrain;
}

RayHit ground(Terrain& terrain) {
    terrain.finish();
    const Ray down{.origin = {32, 60, 32}, .direction = {0, -1, 0}, .max_distance = 100};
    return terrain.cast_ray(down).get().value_or(RayHit{});
}

void loading() {
    const Context gpu = Context::headless();
    CHECK(Terrain(gpu).update().state == TerrainState::current);
    using enum TerrainState;
    CHECK(std::set{current, pending, over_capacity, too_large}.size() == 4);

    Terrain terrain = plain(gpu);
    const TerrainStatus status = terrain.finish();
    CHECK(status.state == current && status.changed == std::vector<Int3>{{0, 0, 0}});
    CHECK(status.loaded_chunks == 1 && status.dirty_chunks == 0);
    CHECK(status.vertices == 1089 && status.triangles == 2048);
    CHECK(status.sample_bytes > 0 && status.mesh_bytes > 0 && status.working_bytes > 0);
    const Pending<Mesh> mesh = terrain.read_mesh({0, 0, 0});
    CHECK(mesh.get().triangles.size() == 2048 && terrain.buffers().chunk_origin.buffer != 0);

    const TerrainChunk chunk = terrain.chunks().at(0);
    CHECK(chunk.index == Int3{0, 0, 0} && chunk.samples.size[0] == Terrain::chunk_size);
    CHECK(chunk.bounds.upper[0] == 64 && chunk.command && chunk.loaded && !chunk.edited);
    const GridPoint point = terrain.locate({3, 0, 0});
    CHECK(point.sample[0] == 1 && point.fraction[0] == 0.5F &&
          terrain.to_world().spacing()[0] == 2);
    const RayHit hit = ground(terrain);
    CHECK(is_near(hit.position[1], 21) && is_near(hit.distance, 39) && is_near(hit.normal[1], 1));
    CHECK(hit.chunk == Int3{0, 0, 0});

    terrain.drop({0, 0, 0});
    CHECK(terrain.finish().triangles == 0);
    const FollowOptions nearby{.radius = 10, .within = Bounds{{1, 1, 1}, {60, 60, 60}}};
    terrain.follow({32, 32, 32}, nearby);
    CHECK(terrain.finish().triangles == 2048 && nearby != FollowOptions{});
    static_assert(can_move<Terrain> && requires { terrain.follow(Double3{}); });
    CHECK(FollowOptions{}.radius == 128 && TerrainOptions{}.spacing == 1);
}

void editing() {
    const Context gpu = Context::headless();
    Terrain terrain = plain(gpu);
    const FieldShader ball(gpu, "float map(vec3 p) { return length(p) - 0.8; }");
    const Double3 middle{32, 21, 32};
    const Quaternion upright{0, 0, 0, 1};
    CHECK(SphereBrush{}.radius == 1 && CapsuleBrush{}.radius == 1 && ShaderBrush{}.scale == 1);
    CHECK(BoxBrush{}.half_size == Double3{1, 1, 1} && BoxBrush{}.rotation == upright);
    for (const Brush& brush : std::vector<Brush>{
             SphereBrush{.center = middle, .radius = 8},
             BoxBrush{.center = middle, .half_size = {8, 8, 8}, .rotation = upright},
             CapsuleBrush{.start = middle, .end = {40, 21, 32}, .radius = 8},
             ShaderBrush{.shader = &ball, .position = middle, .scale = 10, .rotation = upright}}) {
        const Region reach = terrain.reach(brush);
        const Pending<Volume> undo = terrain.read_samples(reach);
        terrain.edit(brush);
        CHECK(is_near(ground(terrain).position[1], 13, 0.1));
        terrain.write_samples(reach.origin, undo.get());
        terrain.edit(brush, EditOptions{.mode = EditMode::add, .strength = 1});
        CHECK(is_near(ground(terrain).position[1], 29, 0.1));
        terrain.revert({0, 0, 0});
    }
    terrain.edit(SphereBrush{middle, 4}, {.mode = EditMode::subtract});
    const double pit = ground(terrain).position[1];
    terrain.edit(SphereBrush{middle, 12}, {.mode = EditMode::smooth});
    CHECK(ground(terrain).position[1] > pit);
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::loading, compat::editing});
}
