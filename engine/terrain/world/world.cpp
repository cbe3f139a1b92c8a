#include <isomarch/world.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/delivery.hpp"
#include "engine/terrain/world/world_state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace isomarch {
namespace {

using namespace terrain;

/// All must be on the GPU at once.
constexpr std::size_t most_chunks_in_a_brush = 512;

/// Boxes of at most two chunks a side, which take little memory each.
std::vector<Block> tiles_of(const Block& samples) {
    constexpr int shift = 6;
    std::vector<Block> tiles;
    if (samples.count() > 0)
        for (const ivec3 tile :
             Block{samples.first >> shift, ((samples.end - 1) >> shift) + 1}.members())
            tiles.push_back(samples.clipped_to({tile * (1 << shift), (tile + 1) * (1 << shift)}));
    return tiles;
}

/// As piece_pass.glsl makes it.
uint with_material(float value, std::uint8_t material) {
    const float far = piece_farthest_value;
    const uint bits = std::bit_cast<uint>(std::isnan(value) ? far : std::clamp(value, -far, far)) &
                      ~piece_material_bits;
    return (bits << 1 == 0 ? 0 : bits) | material;
}

std::size_t offset_in(const Block& box, ivec3 sample) {
    const glm::vec<3, std::size_t> place = sample - box.first;
    return place.x + box.size().x * (place.y + box.size().y * place.z);
}

} // namespace

World::World(const Context& context, const WorldOptions& options)
    : state_(std::make_unique<State>(context, options)) {}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::follow(std::span<const Viewpoint> viewpoints) {
    state_->picture.follow(Wish::views_of(viewpoints, state_->spacing, state_->extent));
}

void World::collide_around(std::span<const Double3> points, double radius) {
    if (state_->colliders.surround(points, radius, state_->spacing))
        state_->picture.reconsider();
}

std::uint64_t World::edit(const Brush& brush, const EditOptions& options) {
    std::vector levels{place(brush, state_->spacing)};
    state_->editor.check(levels.front(), options);
    if (const std::size_t chunks = chunks_owning(levels.front().reach()).size();
        chunks > most_chunks_in_a_brush)
        fail(ErrorCode::too_large, "the brush spans {} chunks; divide it into parts of at most {}",
             chunks, most_chunks_in_a_brush);
    for (int level = 1; level <= state_->extent.top_level; ++level)
        if (PlacedBrush coarser = place(brush, state_->spacing, level); !coarser.is_negligible())
            levels.push_back(std::move(coarser));
    state_->edits.push(EditQueue::Stroke{std::move(levels), options, ++state_->edit_count});
    return state_->edit_count;
}

void World::write_samples(const Int3& origin, const Volume& samples, std::uint8_t material) {
    require_plain_floats(samples);
    const Block box = checked_block({origin, samples.grid().size});
    for (int level = 0; level <= state_->extent.top_level; ++level) {
        const int step = 1 << level;
        for (const Block& tile :
             tiles_of({(box.first + step - 1) >> level, (box.end + step - 1) >> level, level})) {
            EditQueue::Write write{tile, {}};
            for (const ivec3 sample : tile.members()) {
                float value = 0;
                std::memcpy(&value, &samples.bytes()[offset_in(box, sample * step) * sizeof value],
                            sizeof value);
                write.words.push_back(with_material(value, material));
            }
            state_->edits.push(std::move(write));
        }
    }
}

void World::checkpoint() {
    state_->edits.push(EditQueue::Checkpoint{});
}

void World::undo() {
    state_->edits.push(History::Way::back);
}

void World::redo() {
    state_->edits.push(History::Way::forward);
}

void World::request_save(std::shared_ptr<WorldStorage> other) {
    state_->edits.push(EditQueue::Save{std::move(other)});
}

WorldStatus World::update() {
    state_->update(true);
    return state_->take_status();
}

WorldStatus World::finish() {
    for (state_->update(false); state_->state() != TerrainState::current; state_->update(false))
        state_->wait();
    state_->wait();
    return state_->take_status();
}

MeshBuffers World::buffers() const {
    return for_opengl(state_->context, state_->draws.all());
}

MeshBuffers World::culled_buffers(const Matrix4& world_to_clip) {
    return for_opengl(state_->context, state_->culled(world_to_clip));
}

Affine World::to_world() const {
    return grid_to_world(state_->spacing, ivec3(0));
}

GridPoint World::locate(const Double3& point) const {
    return terrain::locate(point, state_->spacing);
}

std::vector<WorldChunk> World::chunks() const {
    std::vector<WorldChunk> all;
    for (const DrawList::Entry* const entry : state_->draws.entries())
        all.push_back({{to_array(entry->first.index), entry->first.level},
                       bounds_of(entry->first, state_->spacing)});
    return all;
}

Pending<Mesh> World::read_mesh(const ChunkId& chunk) const {
    const auto found = state_->picture.shown().find({to_glm(chunk.index), chunk.level});
    if (found == state_->picture.shown().end())
        return state_->pool.read(state_->context, {}, {}, state_->spacing);
    const ChunkKey mesh{found->first.index, chunk.level, found->second};
    return state_->pool.read(state_->context, mesh, state_->meshes.lodging_of(mesh),
                             state_->spacing);
}

Pending<Mesh> World::read_collider(const Int3& index) const {
    const ChunkKey mesh{checked_chunk(index)};
    return state_->pool.read(
        state_->context, mesh,
        state_->colliders.has(mesh) ? state_->meshes.lodging_of(mesh) : Lodging{}, state_->spacing);
}

Pending<std::vector<std::optional<RayHit>>> World::cast_rays(std::span<const Ray> rays) {
    const Picture& picture = state_->picture;
    CastRays cast =
        state_->rays.cast(rays, state_->spacing, [&](const GridRay& ray, const auto& offer) {
            picture.tree().search(
                [&](const ChunkKey& chunk) { return ray.entry_into(chunk).has_value(); },
                [&](const ChunkKey& chunk) {
                    offer(chunk, state_->meshes.lodging_of(
                                     {chunk.index, chunk.level, picture.shown().at(chunk)}));
                });
        });
    const gpu::Readback hits = cast.hits;
    return deliver(state_->context, hits,
                   [cast = std::move(cast)](const gpu::Readback&) { return cast.nearest_hits(); });
}

WorldSamples World::wait_for_samples(const Region& region) {
    const Block box = checked_block(region);
    for (; state_->edits.waiting_count() > 0; state_->wait())
        state_->update(false);

    std::vector<float> values(std::size_t(box.count()));
    std::vector<std::uint8_t> materials(values.size());
    for (const Block& tile : tiles_of(box)) {
        std::vector<ChunkKey> pages = chunks_owning(tile);
        std::erase_if(pages, [&](const ChunkKey& chunk) { return !state_->pager.is_page(chunk); });
        while (!pages.empty() && !state_->update(false, pages))
            state_->wait();
        const gpu::Readback copy = state_->editor.read(tile);
        for (auto word = copy.get<uint>().begin(); const ivec3 sample : tile.members()) {
            values[offset_in(box, sample)] = std::bit_cast<float>(*word & ~piece_material_bits);
            materials[offset_in(box, sample)] = std::uint8_t(*word++ & piece_material_bits);
        }
    }
    const Grid grid{region.size, grid_to_world(state_->spacing, box.first)};
    return {Volume(grid, values).with_info({.grid = grid, .inside = Side::below}),
            Volume(grid, materials)
                .with_info({.grid = grid, .type = SampleType::uint8, .holds_labels = true})};
}

} // namespace isomarch
