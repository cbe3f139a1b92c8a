#include <isomarch/terrain.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/delivery.hpp"
#include "engine/terrain/terrain_state.hpp"

#include <map>

namespace isomarch {
namespace {

using namespace terrain;

Region region_of(const Block& samples) {
    return {to_array(samples.first), to_array(samples.size())};
}

} // namespace

Terrain::State::State(Context owner, const TerrainOptions& options)
    : context(std::move(owner)), device(gpu::device_of(context)), spacing(options.spacing),
      samples(device, Fill(device, options.fill, options.parameters, options.resources, false),
              SampleStore::Aprons::kept, options.chunk_capacity),
      editor(context, samples), review(device, samples, 8, 1), source(device, samples),
      pool(device, MeshPool::Kind::terrain, options.vertex_capacity),
      meshes(device, source, pool, options.loads_per_update), rays(device, pool) {}

void Terrain::State::invalidate(const Block& changed) {
    for (const ChunkKey& chunk : chunks_seeing(changed))
        meshes.invalidate(chunk);
}

void Terrain::State::update(bool is_patient) {
    const auto in_one_batch = device.record();
    review.poll();
    meshes.update();
    review.update(is_patient);
}

TerrainStatus Terrain::State::take_status() {
    return {.state = meshes.state(),
            .changed = indices_of(meshes.take_changed()),
            .loaded_chunks = meshes.loaded().size(),
            .dirty_chunks = meshes.loading_count() + meshes.dirty_count(),
            .vertices = meshes.drawn().x,
            .triangles = meshes.drawn().y,
            .sample_bytes = samples.atlas().bytes(),
            .mesh_bytes = pool.bytes(),
            .working_bytes = source.working_bytes() + editor.working_bytes() + review.bytes()};
}

Terrain::Terrain(const Context& context, const TerrainOptions& options) {
    check_spacing(options.spacing);
    state_ = std::make_unique<State>(context, options);
}

Terrain::Terrain(Terrain&& other) noexcept = default;
Terrain& Terrain::operator=(Terrain&& other) noexcept = default;
Terrain::~Terrain() = default;

void Terrain::load(const Int3& chunk) {
    state_->meshes.load({checked_chunk(chunk)});
    state_->follower.forget();
}

void Terrain::drop(const Int3& chunk) {
    state_->meshes.drop({to_glm(chunk)});
    state_->follower.forget();
}

void Terrain::follow(const Double3& point, const FollowOptions& options) {
    state_->follower.follow(state_->meshes, point, options, state_->spacing);
}

void Terrain::edit(const Brush& brush, const EditOptions& options) {
    const PlacedBrush placed = place(brush, state_->spacing);
    state_->editor.check(placed, options);
    state_->editor.apply({&placed, 1}, options);
    state_->invalidate(placed.reach());
}

Region Terrain::reach(const Brush& brush) const {
    return region_of(place(brush, state_->spacing).reach());
}

Pending<Volume> Terrain::read_samples(const Region& region) {
    const Block block = checked_block(region);
    const VolumeInfo info{.grid = {region.size, grid_to_world(state_->spacing, block.first)},
                          .inside = Side::below};
    return deliver(state_->context, state_->editor.read(block),
                   [info](const gpu::Readback& arrived) {
                       const auto bytes = arrived.get<std::byte>();
                       return Volume(info, {bytes.begin(), bytes.end()});
                   });
}

void Terrain::write_samples(const Int3& origin, const Volume& samples) {
    require_plain_floats(samples);
    const Block block = checked_block({origin, samples.grid().size});
    state_->editor.write(block, samples.bytes().data());
    state_->invalidate(block);
}

void Terrain::revert(const Int3& chunk) {
    if (state_->samples.revert({to_glm(chunk)}))
        state_->invalidate(owned_samples({to_glm(chunk)}));
}

TerrainStatus Terrain::update() {
    state_->update(true);
    return state_->take_status();
}

TerrainStatus Terrain::finish() {
    const ChunkMeshes& meshes = state_->meshes;
    for (state_->update(false);
         meshes.state() != TerrainState::current || !state_->review.is_done();
         state_->update(false)) {
        if (const std::optional<Error>& refusal = meshes.refusal())
            throw Error(*refusal);
        if (meshes.state() == TerrainState::too_large)
            fail(ErrorCode::too_large,
                 "the meshes of {} chunks need more than the {} MiB that {} gives them; drop some",
                 meshes.loaded().size(), state_->pool.bytes() >> 20, state_->context.renderer());
        meshes.wait();
        state_->review.wait();
    }
    return state_->take_status();
}

MeshBuffers Terrain::buffers() const {
    return for_opengl(state_->context, state_->pool.layout());
}

Affine Terrain::to_world() const {
    return grid_to_world(state_->spacing, ivec3(0));
}

GridPoint Terrain::locate(const Double3& point) const {
    return terrain::locate(point, state_->spacing);
}

std::vector<TerrainChunk> Terrain::chunks() const {
    std::map<Int3, TerrainChunk> known;
    for (const auto& [key, loaded] : state_->meshes.loaded()) {
        TerrainChunk& chunk = known[to_array(key.index)];
        chunk.loaded = true;
        if (loaded.lodging.command != 0)
            chunk.command = int(loaded.lodging.command);
    }
    for (const ChunkKey& key : state_->samples.edited_chunks())
        known[to_array(key.index)].edited = true;

    std::vector<TerrainChunk> all;
    for (auto& [index, chunk] : known) {
        chunk.index = index;
        chunk.samples = region_of(owned_samples({to_glm(index)}));
        chunk.bounds = bounds_of({to_glm(index)}, state_->spacing);
        all.push_back(chunk);
    }
    return all;
}

Pending<Mesh> Terrain::read_mesh(const Int3& chunk) const {
    const ChunkKey key{checked_chunk(chunk)};
    return state_->pool.read(state_->context, key, state_->meshes.lodging_of(key), state_->spacing);
}

Pending<std::optional<RayHit>> Terrain::cast_ray(const Ray& ray) {
    const CastRays cast =
        state_->rays.cast({&ray, 1}, state_->spacing, [&](const GridRay&, const auto& offer) {
            for (const auto& [key, chunk] : state_->meshes.loaded())
                offer(key, chunk.lodging);
        });
    return deliver(state_->context, cast.hits,
                   [cast](const gpu::Readback&) { return cast.nearest_hits().front(); });
}

} // namespace isomarch
