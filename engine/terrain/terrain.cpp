#include <isomarch/terrain.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/terrain/terrain_state.hpp"

#include <cmath>
#include <map>

namespace isomarch {
namespace {

using namespace terrain;

void check(const TerrainOptions& options) {
    if (!std::isnormal(options.spacing) || options.spacing < 0)
        fail(ErrorCode::invalid_argument, "a terrain's spacing must be positive and finite, not {}",
             options.spacing);
    if (options.loads_per_update < 1)
        fail(ErrorCode::invalid_argument, "loads_per_update must be at least 1, not {}",
             options.loads_per_update);
}

Region region_of(const Block& samples) {
    return {to_array(samples.first), to_array(samples.size())};
}

} // namespace

Terrain::State::State(Context owner, const TerrainOptions& options)
    : context(std::move(owner)), spacing(options.spacing),
      samples(gpu::device_of(context), options), editor(context, samples),
      meshes(gpu::device_of(context), samples, options), rays(context) {}

TerrainStatus Terrain::State::take_status() {
    TerrainStatus status = meshes.take_status();
    status.working_bytes += editor.working_bytes();
    return status;
}

Terrain::Terrain(const Context& context, const TerrainOptions& options) {
    check(options);
    state_ = std::make_unique<State>(context, options);
}

Terrain::Terrain(Terrain&& other) noexcept = default;
Terrain& Terrain::operator=(Terrain&& other) noexcept = default;
Terrain::~Terrain() = default;

void Terrain::load(const Int3& chunk) {
    state_->meshes.load(checked_chunk(chunk));
    state_->follower.forget();
}

void Terrain::drop(const Int3& chunk) {
    state_->meshes.drop(to_glm(chunk));
    state_->follower.forget();
}

void Terrain::follow(const Double3& point, const FollowOptions& options) {
    state_->follower.follow(state_->meshes, point, options, state_->spacing);
}

void Terrain::edit(const Brush& brush, const EditOptions& options) {
    state_->meshes.invalidate(state_->editor.apply(place(brush, state_->spacing), options));
}

Region Terrain::reach(const Brush& brush) const {
    return region_of(place(brush, state_->spacing).reach());
}

Pending<Volume> Terrain::read_samples(const Region& region) {
    return state_->editor.read(region, state_->spacing);
}

void Terrain::write_samples(const Int3& origin, const Volume& samples) {
    state_->meshes.invalidate(state_->editor.write(origin, samples));
}

void Terrain::revert(const Int3& chunk) {
    if (state_->samples.revert(to_glm(chunk)))
        state_->meshes.invalidate(owned_samples(to_glm(chunk)));
}

TerrainStatus Terrain::update() {
    const auto in_one_batch = gpu::device_of(state_->context).record();
    state_->meshes.update();
    return state_->take_status();
}

TerrainStatus Terrain::finish() {
    gpu::device_of(state_->context).require_not_lost();
    ChunkMeshes& meshes = state_->meshes;
    for (meshes.update(); meshes.state() != TerrainState::current; meshes.update()) {
        if (meshes.state() == TerrainState::too_large)
            fail(ErrorCode::too_large,
                 "the meshes of {} chunks need more than the {} MiB that {} gives them; drop some",
                 meshes.loaded().size(), meshes.pool().bytes() >> 20, state_->context.renderer());
        meshes.wait();
    }
    return state_->take_status();
}

MeshBuffers Terrain::buffers() const {
    return for_opengl(state_->context, state_->meshes.pool().layout());
}

Affine Terrain::to_world() const {
    return grid_to_world(state_->spacing, ivec3(0));
}

GridPoint Terrain::locate(const Double3& point) const {
    const dvec3 in_grid = to_glm(point) / state_->spacing;
    const ivec3 sample = sample_below(in_grid, "the point");
    return {to_array(sample), to_array(vec3(in_grid - dvec3(sample)))};
}

std::vector<TerrainChunk> Terrain::chunks() const {
    std::map<Int3, TerrainChunk> known;
    for (const auto& [index, loaded] : state_->meshes.loaded()) {
        TerrainChunk& chunk = known[to_array(index)];
        chunk.loaded = true;
        if (loaded.room.size > 0)
            chunk.command = int(loaded.slot);
    }
    for (const ivec3 index : state_->samples.edited_chunks())
        known[to_array(index)].edited = true;

    std::vector<TerrainChunk> all;
    for (auto& [index, chunk] : known) {
        const Block samples = owned_samples(to_glm(index));
        chunk.index = index;
        chunk.samples = region_of(samples);
        chunk.bounds = {to_array(dvec3(samples.first) * state_->spacing),
                        to_array(dvec3(samples.end) * state_->spacing)};
        all.push_back(chunk);
    }
    return all;
}

Pending<Mesh> Terrain::read_mesh(const Int3& chunk) const {
    const ivec3 index = checked_chunk(chunk);
    const ChunkMeshes& meshes = state_->meshes;
    const auto found = meshes.loaded().find(index);
    const LoadedChunk loaded = found == meshes.loaded().end() ? LoadedChunk{} : found->second;
    return in_world_space(state_->context,
                          start_copy(gpu::device_of(state_->context),
                                     meshes.pool().locate(loaded.room, loaded.slot),
                                     grid_to_world(state_->spacing, index * chunk_size), false));
}

Pending<std::optional<RayHit>> Terrain::cast_ray(const Ray& ray) {
    return state_->rays.cast(state_->meshes, ray, state_->spacing);
}

} // namespace isomarch
