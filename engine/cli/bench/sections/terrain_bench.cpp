#include "engine/cli/bench/sections/terrain_bench.hpp"

#include "compute/base/fail.hpp"
#include "engine/terrain/terrain_state.hpp"

#include <cmath>

namespace isomarch::bench {
namespace {

/// Hills with overhangs, which stay within 16 steps of `ground`.
constexpr const char* hills = R"(
uniform float ground;
float fill(ivec3 chunk_origin, vec3 local) {
    vec3 p = vec3(chunk_origin) + local;
    return p.y - ground + 8.0 * sin(0.09 * p.x) * cos(0.07 * p.z) +
           4.0 * sin(0.31 * p.x + 0.2 * p.y) * sin(0.27 * p.z - 0.3 * p.y);
})";

Terrain make_world(const Context& context, const terrain::Block& chunks, double ground) {
    Terrain world(context, {.fill = hills,
                            .parameters = {{.name = "ground", .value = {ground}}},
                            .chunk_capacity = std::uint32_t(chunks.count())});
    for (const glm::ivec3 chunk : chunks.members())
        world.load({chunk.x, chunk.y, chunk.z});
    world.finish();
    return world;
}

/// Times `dirty` and the update after it, once the meshes have room.
Figures time_updates(const Context& context, const jobs::TimingOptions& options, std::string name,
                     Terrain& world, const std::function<void()>& dirty) {
    for (int run = 0; run < 16; ++run) {
        dirty();
        world.finish();
    }
    TerrainStatus status;
    const jobs::Timing timing = jobs::time_gpu(context, options, [&] {
        dirty();
        status = world.update();
        // Such an update writes no mesh, so it would look fast.
        if (status.state != TerrainState::pending)
            fail(ErrorCode::too_large, "{}: an update lacked room while it was timed", name);
    });
    Figures figures{std::move(name),
                    {{"gpu_ms", timing.gpu.median},
                     {"cpu_ms", timing.cpu_ms},
                     {"wall_ms", timing.wall_ms},
                     {"dirty_chunks", status.dirty_chunks},
                     {"world_triangles", world.finish().triangles}}};
    for (const gpu::PassTime& pass : timing.passes)
        figures.values.emplace_back(pass.name + "_ms", pass.milliseconds);
    return figures;
}

/// The brush circles a corner where eight chunks meet, and digs and fills by turns.
Figures bench_stroke(const Context& context, const jobs::TimingOptions& options, int half_edge) {
    const terrain::Block chunks{glm::ivec3(-half_edge), glm::ivec3(half_edge)};
    Terrain world = make_world(context, chunks, 0);
    int dab = 0;
    return time_updates(context, options,
                        fmt::format("brush of radius 8 in {} chunks", chunks.count()), world, [&] {
                            const double angle = 0.8 * (++dab % 8);
                            world.edit(
                                SphereBrush{{4 * std::cos(angle), 0, 4 * std::sin(angle)}, 8},
                                {dab % 2 == 0 ? EditMode::add : EditMode::subtract});
                        });
}

/// The ground passes through every chunk.
Figures bench_batch(const Context& context, const jobs::TimingOptions& options, int edge) {
    const terrain::Block chunks{glm::ivec3(0), {edge, 1, edge}};
    Terrain world = make_world(context, chunks, Terrain::chunk_size / 2.0);
    return time_updates(context, options, fmt::format("{} dirty chunks", chunks.count()), world,
                        [&] {
                            detail::Access::state(world).invalidate(
                                {chunks.first, chunks.end * Terrain::chunk_size});
                        });
}

} // namespace

std::vector<Figures> bench_terrain(const Context& context, const jobs::TimingOptions& options) {
    const bool small = context.is_software();
    return {bench_stroke(context, options, small ? 1 : 2),
            bench_stroke(context, options, small ? 3 : 8),
            bench_batch(context, options, small ? 4 : 16)};
}

} // namespace isomarch::bench
