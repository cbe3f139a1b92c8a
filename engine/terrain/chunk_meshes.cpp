#include "engine/terrain/chunk_meshes.hpp"

#include "compute/march/methods.hpp"
#include "engine/core/level.hpp"
#include "engine/core/math.hpp"

#include <algorithm>
#include <functional>

namespace isomarch::terrain {
namespace {

using Stage = LoadedChunk::Stage;

/// About what a ball of radius 8 adds to a mesh.
constexpr uint spare_room = 1280;

} // namespace

ChunkMeshes::ChunkMeshes(gpu::Device& device, SampleStore& samples, const TerrainOptions& options)
    : device_(device), samples_(samples), loads_per_update_(options.loads_per_update),
      pipeline_(march::make_pipeline(device, Method::scan)), pool_(device, options.vertex_capacity),
      measuring_(device), meshing_(device) {}

void ChunkMeshes::load(ivec3 index) {
    if (chunks_.try_emplace(index).second) {
        queued_.push_back(index);
        ++unmeasured_;
    }
}

void ChunkMeshes::drop(ivec3 index) {
    const auto found = chunks_.find(index);
    if (found == chunks_.end())
        return;
    LoadedChunk& chunk = found->second;
    if (chunk.stage != Stage::meshing)
        --unmeasured_;
    if (chunk.room.size > 0) {
        pool_.vacate(chunk.room, chunk.slot);
        changed_.push_back(to_array(index));
    }
    set_drawn(chunk, uvec2(0));
    samples_.unpin(index);
    dirty_.erase(index);
    chunks_.erase(found);
}

void ChunkMeshes::invalidate(const Block& samples) {
    for (const ivec3 index : chunks_seeing(samples))
        if (const auto found = chunks_.find(index); found != chunks_.end()) {
            LoadedChunk& chunk = found->second;
            chunk.due_batch = next_serial_;
            chunk.need_is_known = false;
            chunk.wants_spare_room = chunk.stage != Stage::queued;
            if (chunk.stage == Stage::meshing) {
                dirty_.insert(index);
                needs_batch_ = true;
            }
        }
}

void ChunkMeshes::update() {
    measuring_.poll(std::bind_front(&ChunkMeshes::receive_size, this));
    meshing_.poll(std::bind_front(&ChunkMeshes::receive_mesh, this));
    if (needs_batch_ || out_of_room_)
        mesh_dirty_chunks();
    if (!measuring_.is_full())
        measure_new_chunks();
}

void ChunkMeshes::wait() const {
    measuring_.wait();
    meshing_.wait();
}

LoadedChunk* ChunkMeshes::take_in(std::uint64_t serial, ivec3 index, const march::Report& report) {
    const auto found = chunks_.find(index);
    if (found == chunks_.end() || found->second.stage == Stage::queued ||
        found->second.first_batch > serial)
        return nullptr;
    LoadedChunk& chunk = found->second;
    chunk.needed = report.needed;
    chunk.need_is_known = chunk.due_batch <= serial;
    set_drawn(chunk, report.drawn);
    return &chunk;
}

void ChunkMeshes::receive_size(std::uint64_t serial, ivec3 index, const march::Report& report) {
    LoadedChunk* const chunk = take_in(serial, index, report);
    if (!chunk)
        return;
    chunk->stage = Stage::meshing;
    --unmeasured_;
    chunk->is_shown = chunk->need_is_known && chunk->needed == uvec2(0);
    if (!chunk->is_shown) {
        dirty_.insert(index);
        needs_batch_ = true;
    }
}

void ChunkMeshes::receive_mesh(std::uint64_t serial, ivec3 index, const march::Report& report) {
    batch_failed_ = report.committed == 0;
    needs_batch_ = needs_batch_ || batch_failed_;
    LoadedChunk* const chunk = take_in(serial, index, report);
    if (!chunk || batch_failed_ || !dirty_.contains(index))
        return;
    changed_.push_back(to_array(index));
    if (chunk->need_is_known)
        dirty_.erase(index);
}

void ChunkMeshes::set_drawn(LoadedChunk& chunk, uvec2 counts) {
    drawn_ -= std::exchange(chunk.drawn, counts);
    drawn_ += counts;
}

void ChunkMeshes::mesh_dirty_chunks() {
    needs_batch_ = true; // Should this throw, the next update tries again.
    // Those that no batch can take must not stay in view beside the others' new meshes.
    while (dirty_.size() > largest_batch()) {
        const ivec3 index = *dirty_.begin();
        drop(index);
        load(index);
    }

    std::vector<ivec3> batch;
    bool is_blocked = false;
    out_of_room_ = false;
    for (const ivec3 index : dirty_) {
        LoadedChunk& chunk = chunks_.at(index);
        if (make_room(index, chunk) || !chunk.need_is_known) {
            batch.push_back(index);
            chunk.is_shown = true;
        } else {
            out_of_room_ = true;
            is_blocked = is_blocked || chunk.is_shown; // A new one need not hold up the rest.
        }
    }
    pool_.flush();
    if (!is_blocked)
        submit(meshing_, batch);
    needs_batch_ = false;
}

bool ChunkMeshes::make_room(ivec3 index, LoadedChunk& chunk) {
    const uint needed = room_for(chunk.needed);
    const uint spare = chunk.wants_spare_room ? spare_room : 0;
    if (chunk.room.size >= needed + spare)
        return true;
    // More than it asks for, or a growing mesh would move in every update.
    const uint ample = spare == 0 ? needed : needed + needed / 4 + 2 * spare;
    return pool_.enlarge(chunk.room, ample, chunk.slot, index) || chunk.room.size >= needed ||
           pool_.enlarge(chunk.room, needed, chunk.slot, index);
}

void ChunkMeshes::measure_new_chunks() {
    // The queue still lists dropped chunks, and twice those that were then loaded again.
    std::vector<ivec3> batch;
    ChunkSet taken;
    const std::size_t most = std::min(loads_per_update_, largest_batch());
    auto next = queued_.begin();
    for (; next != queued_.end() && batch.size() < most; ++next)
        if (const auto found = chunks_.find(*next); found != chunks_.end() &&
                                                    found->second.stage == Stage::queued &&
                                                    taken.insert(*next).second)
            batch.push_back(*next);

    samples_.pin(batch);
    for (const ivec3 index : batch) {
        LoadedChunk& chunk = chunks_.at(index);
        chunk.slot = samples_.slot_of(index);
        chunk.first_batch = next_serial_;
        pool_.reserve_command(chunk.slot);
    }
    if (next_serial_ == 0 && !batch.empty())
        warm_up(batch.front());
    submit(measuring_, batch);
    for (const ivec3 index : batch)
        chunks_.at(index).stage = Stage::measuring;
    queued_.erase(queued_.begin(), next);
}

void ChunkMeshes::warm_up(ivec3 new_chunk) {
    BatchQueue unheard(device_);
    submit(unheard, {new_chunk});
    submit(unheard, {new_chunk, new_chunk});
}

void ChunkMeshes::submit(BatchQueue& queue, const std::vector<ivec3>& batch) {
    if (batch.empty())
        return;
    std::vector<march::Box> boxes(batch.size());
    std::ranges::transform(batch, boxes.begin(), [&](ivec3 index) {
        const LoadedChunk& chunk = chunks_.at(index);
        march::Box box{};
        box.origin = box.zero = samples_.atlas().first_texel(chunk.slot) + apron_before;
        box.draw = chunk.slot;
        box.first = chunk.room.first * room_unit;
        box.capacity = chunk.room.size * room_unit;
        return box;
    });
    const march::Source source{.texture = &samples_.atlas().texture(),
                               .kind = march::SampleKind::float_bits,
                               .field_size = samples_.atlas().size(),
                               .threshold = threshold_for({}, 0, Side::below),
                               .box_size = ivec3(chunk_size + 1),
                               .boxes = boxes};
    queue.submit(next_serial_++, batch, [&](const gpu::BufferRange& reports) {
        pipeline_->run(source, pool_.target(reports));
    });
}

std::size_t ChunkMeshes::largest_batch() const {
    // Within what the pipeline can bind as its working memory, and stack in one dispatch.
    constexpr std::size_t working_bytes_per_chunk = 128 << 10;
    constexpr std::size_t most_in_a_dispatch = 8192;
    return std::min(device_.limits.storage_block_bytes / working_bytes_per_chunk,
                    most_in_a_dispatch);
}

TerrainState ChunkMeshes::state() const {
    if (dirty_.empty())
        return unmeasured_ == 0 ? TerrainState::current : TerrainState::pending;
    if (out_of_room_)
        return TerrainState::too_large;
    return batch_failed_ ? TerrainState::over_capacity : TerrainState::pending;
}

TerrainStatus ChunkMeshes::take_status() {
    std::ranges::sort(changed_);
    changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
    return {.state = state(),
            .changed = std::exchange(changed_, {}),
            .loaded_chunks = chunks_.size(),
            .dirty_chunks = unmeasured_ + dirty_.size(),
            .vertices = drawn_.x,
            .triangles = drawn_.y,
            .sample_bytes = samples_.atlas().bytes(),
            .mesh_bytes = pool_.bytes(),
            .working_bytes = pipeline_->working_bytes()};
}

} // namespace isomarch::terrain
