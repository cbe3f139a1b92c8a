#include "engine/terrain/meshes/chunk_meshes.hpp"

#include "compute/base/fail.hpp"
#include "engine/terrain/meshes/fingerprint.comp.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <functional>

namespace isomarch::terrain {
namespace {

using Stage = LoadedChunk::Stage;

/// About what a ball of radius 8 adds to a mesh.
constexpr uint spare_room = 1280;

} // namespace

ChunkMeshes::ChunkMeshes(gpu::Device& device, ChunkSource& source, MeshPool& pool,
                         int loads_per_update)
    : device_(device), source_(source), pool_(pool), loads_per_update_(loads_per_update),
      fingerprint_pass_(pool.program("fingerprint", shaders::fingerprint_comp)),
      boxes_(device, "boxes", 256 * sizeof(march::Box)), measuring_(device), meshing_(device) {
    if (loads_per_update < 1)
        fail(ErrorCode::invalid_argument, "loads_per_update must be at least 1, not {}",
             loads_per_update);
}

void ChunkMeshes::load(const ChunkKey& key) {
    if (chunks_.try_emplace(key).second) {
        queued_.push_back(key);
        ++loading_;
    }
}

void ChunkMeshes::drop(const ChunkKey& key) {
    const auto found = chunks_.find(key);
    if (found == chunks_.end())
        return;
    LoadedChunk& chunk = found->second;
    if (chunk.stage != Stage::meshing)
        --loading_;
    pool_.vacate(chunk.lodging);
    if (chunk.fingerprint != uvec2(0) || dirty_.contains(key))
        changed_.push_back(key);
    set_drawn(chunk, uvec2(0));
    source_.dismiss(key);
    dirty_.erase(key);
    chunks_.erase(found);
}

void ChunkMeshes::load_outward_from(ivec3 index) {
    std::erase_if(queued_, [&](const ChunkKey& key) { return !chunks_.contains(key); });
    std::ranges::stable_sort(
        queued_, {}, [&](const ChunkKey& key) { return glm::length(dvec3(key.index - index)); });
}

void ChunkMeshes::invalidate(const ChunkKey& key) {
    const auto found = chunks_.find(key);
    if (found == chunks_.end())
        return;
    LoadedChunk& chunk = found->second;
    chunk.due_batch = next_serial_;
    chunk.need_is_known = chunk.need_is_asked = false;
    chunk.wants_spare_room = chunk.stage != Stage::queued;
    if (chunk.stage == Stage::meshing) {
        dirty_.insert(key);
        needs_batch_ = true;
        if (chunk.in_step_after)
            batches_to_show_edits_ = next_serial_ + 1;
    }
}

bool ChunkMeshes::update() {
    measuring_.poll(std::bind_front(&ChunkMeshes::receive_size, this));
    meshing_.poll(std::bind_front(&ChunkMeshes::receive_mesh, this));
    if (outdated().empty())
        batches_committed_ = std::max(batches_committed_, batches_to_show_edits_);
    take_measured_chunks();
    bool meshes = needs_batch_ || out_of_room_;
    refusal_.reset();
    try {
        meshes = meshes && (dirty_.size() <= batch_size() || measure_dirty_chunks());
        if (meshes)
            mesh_dirty_chunks();
        if (!measuring_.is_full() && measured_.size() < 2 * loads_per_update())
            measure_new_chunks();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::too_large)
            throw;
        refusal_ = error;
    }
    return meshes;
}

void ChunkMeshes::wait() const {
    measuring_.wait();
    meshing_.wait();
}

LoadedChunk* ChunkMeshes::take_in(std::uint64_t serial, const ChunkKey& key,
                                  const march::Report& report) {
    const auto found = chunks_.find(key);
    if (found == chunks_.end() || found->second.stage == Stage::queued ||
        found->second.first_batch > serial)
        return nullptr;
    LoadedChunk& chunk = found->second;
    // The two queues may report out of order.
    if (!chunk.need_is_known) {
        chunk.needed = report.needed;
        chunk.need_is_known = chunk.due_batch <= serial;
    }
    return &chunk;
}

void ChunkMeshes::receive_size(std::uint64_t serial, const ChunkKey& key,
                               const march::Report& report) {
    LoadedChunk* const chunk = take_in(serial, key, report);
    if (!chunk || chunk->stage != Stage::measuring)
        return;
    chunk->is_shown = chunk->need_is_known && chunk->needed == uvec2(0);
    if (chunk->is_shown) {
        chunk->stage = Stage::meshing;
        --loading_;
        // It may be empty by an edit that its neighbours do not show yet.
        chunk->in_step_after = batches_to_show_edits_;
    } else {
        chunk->stage = Stage::measured;
        measured_.push_back(key);
    }
}

void ChunkMeshes::receive_mesh(std::uint64_t serial, const ChunkKey& key,
                               const march::Report& report) {
    batch_failed_ = report.committed == 0;
    needs_batch_ = needs_batch_ || batch_failed_;
    LoadedChunk* const chunk = take_in(serial, key, report);
    if (!chunk || batch_failed_ || !dirty_.contains(key))
        return;
    set_drawn(*chunk, report.drawn);
    if (chunk->in_step_after)
        batches_committed_ = std::max(batches_committed_, serial + 1);
    chunk->in_step_after = 0;
    if (chunk->fingerprint != report.fingerprint)
        changed_.push_back(key);
    if (chunk->fingerprint || serial >= batch_after_loss_)
        chunk->fingerprint = report.fingerprint;
    if (chunk->due_batch > serial || !chunk->fingerprint)
        return;
    dirty_.erase(key);
    // Later batches may still write its command, but before any other chunk has that.
    if (pool_.kind() == MeshPool::Kind::world && report.drawn == uvec2(0) &&
        chunk->lodging.command != 0) {
        pool_.vacate(std::exchange(chunk->lodging, {}));
        ++late_commands_;
    }
}

void ChunkMeshes::set_drawn(LoadedChunk& chunk, uvec2 counts) {
    drawn_ -= std::exchange(chunk.drawn, counts);
    drawn_ += counts;
}

void ChunkMeshes::take_measured_chunks() {
    if (measured_.empty())
        return;
    // Half of a batch is left to edits.
    std::size_t loads =
        std::ranges::count_if(dirty_, [&](const ChunkKey& key) { return !has_mesh(key); });
    for (; !measured_.empty() && 2 * loads < batch_size() &&
           (dirty_.size() < batch_size() || out_of_room_);
         measured_.pop_front())
        if (const auto found = chunks_.find(measured_.front());
            found != chunks_.end() && found->second.stage == Stage::measured) {
            found->second.stage = Stage::meshing;
            --loading_;
            ++loads;
            dirty_.insert(found->first);
            needs_batch_ = has_new_chunks_ = true;
        }
}

bool ChunkMeshes::measure_dirty_chunks() {
    needs_batch_ = true;
    out_of_room_ = false;
    std::vector<ChunkKey> batch;
    bool knows_all = true;
    for (const ChunkKey& key : dirty_) {
        LoadedChunk& chunk = chunks_.at(key);
        chunk.wants_spare_room = false;
        knows_all = knows_all && chunk.need_is_known;
        if (!chunk.need_is_known && !chunk.need_is_asked && !measuring_.is_full())
            batch.push_back(key);
    }
    submit(measuring_, batch);
    for (const ChunkKey& key : batch)
        chunks_.at(key).need_is_asked = true;
    return knows_all;
}

void ChunkMeshes::mesh_dirty_chunks() {
    needs_batch_ = true; // Should this throw, the next update tries again.

    std::vector<ChunkKey> batch;
    bool is_blocked = false;
    out_of_room_ = false;
    for (const ChunkKey& key : dirty_) {
        LoadedChunk& chunk = chunks_.at(key);
        chunk.lacks_room = !make_room(key, chunk) && chunk.need_is_known;
        if (!chunk.lacks_room) {
            batch.push_back(key);
            chunk.is_shown = true;
        } else {
            out_of_room_ = true;
            is_blocked = is_blocked || chunk.is_shown; // A new one need not hold up the rest.
        }
    }
    pool_.flush();
    if (!is_blocked && meshing_.is_full()) {
        batch_after_loss_ = next_serial_;
        for (const ChunkKey& key : batch)
            chunks_.at(key).fingerprint.reset();
    }
    if (!is_blocked)
        submit(meshing_, batch);
    else if (pool_.kind() == MeshPool::Kind::world)
        mesh_new_chunks();
    needs_batch_ = false;
}

void ChunkMeshes::mesh_new_chunks() {
    if (!has_new_chunks_ || meshing_.is_full())
        return;
    std::vector<ChunkKey> batch;
    for (const ChunkKey& key : dirty_)
        if (const LoadedChunk& chunk = chunks_.at(key);
            !chunk.in_step_after && chunk.need_is_known && !chunk.lacks_room)
            batch.push_back(key);
    submit(meshing_, batch);
    has_new_chunks_ = false;
}

bool ChunkMeshes::make_room(const ChunkKey& key, LoadedChunk& chunk) {
    const uint needed = room_for(chunk.needed);
    const bool is_tight = pool_.kind() == MeshPool::Kind::world && pool_.share_taken() > 0.9;
    const uint spare = chunk.wants_spare_room && !is_tight ? spare_room : 0;
    if (chunk.lodging.room.size >= needed + spare)
        return true;
    late_commands_ += int(chunk.in_step_after && chunk.lodging.command == 0);
    // More than it asks for, or a growing mesh would move in every update.
    const uint ample = spare == 0 ? needed : needed + needed / 4 + 2 * spare;
    return pool_.enlarge(chunk.lodging, ample, key) || chunk.lodging.room.size >= needed ||
           pool_.enlarge(chunk.lodging, needed, key);
}

bool ChunkMeshes::close_gaps() {
    std::vector<std::pair<ChunkKey, Lodging*>> lodged;
    for (auto& [key, chunk] : chunks_)
        if (chunk.lodging.command != 0)
            lodged.emplace_back(key, &chunk.lodging);
    std::ranges::sort(lodged, std::greater(),
                      [](const auto& one) { return one.second->room.first; });
    bool has_moved = false;
    for (const auto& [key, lodging] : lodged)
        has_moved = pool_.bring_forward(*lodging, key) || has_moved;
    pool_.flush();
    return has_moved;
}

void ChunkMeshes::measure_new_chunks() {
    const auto is_queued = [&](const ChunkKey& key) {
        const auto found = chunks_.find(key);
        return found != chunks_.end() && found->second.stage == Stage::queued;
    };
    std::vector<ChunkKey> batch;
    ChunkSet taken;
    for (auto next = queued_.begin(); next != queued_.end() && batch.size() < loads_per_update();
         ++next)
        if (is_queued(*next) && taken.insert(*next).second)
            batch.push_back(*next);

    batch.resize(source_.admit(batch));
    for (const ChunkKey& key : batch)
        chunks_.at(key).first_batch = next_serial_;
    if (next_serial_ == 0 && !batch.empty())
        warm_up(batch.front());
    submit(measuring_, batch);
    for (const ChunkKey& key : batch)
        chunks_.at(key).stage = Stage::measuring;
    queued_.erase(queued_.begin(), std::ranges::find_if(queued_, is_queued));
}

void ChunkMeshes::warm_up(const ChunkKey& new_chunk) {
    BatchQueue unheard(device_);
    submit(unheard, {new_chunk});
    submit(unheard, {new_chunk, new_chunk});
}

void ChunkMeshes::submit(BatchQueue& queue, const std::vector<ChunkKey>& batch) {
    if (batch.empty())
        return;
    const bool has_rooms = &queue == &meshing_;
    queue.submit(next_serial_++, batch, batch_size(),
                 [&](std::span<const ChunkKey> part, const gpu::BufferRange& reports) {
                     std::vector<march::Box> boxes;
                     for (const ChunkKey& key : part) {
                         const Lodging lodging = has_rooms ? chunks_.at(key).lodging : Lodging{};
                         march::Box& box = boxes.emplace_back();
                         box.draw = lodging.command;
                         box.first = lodging.room.first * room_unit;
                         box.capacity = lodging.room.size * room_unit;
                     }
                     source_.mesh(part, boxes, pool_.target(reports));
                     if (has_rooms)
                         take_fingerprints(boxes, reports);
                 });
}

void ChunkMeshes::take_fingerprints(std::span<const march::Box> boxes,
                                    const gpu::BufferRange& reports) {
    const auto commands = device_.record();
    pool_.provide(*commands);
    commands->provide({{"Boxes", boxes_.set(std::as_bytes(boxes))}, {"Reports", reports}});
    commands->dispatch(fingerprint_pass_, {boxes.size(), 1, 1});
    commands->barrier(gpu::Use::storage | gpu::Use::buffer_transfer);
}

TerrainState ChunkMeshes::state() const {
    if (refusal_)
        return TerrainState::too_large;
    if (dirty_.empty())
        return loading_ == 0 ? TerrainState::current : TerrainState::pending;
    if (out_of_room_)
        return TerrainState::too_large;
    return batch_failed_ ? TerrainState::over_capacity : TerrainState::pending;
}

const LoadedChunk* ChunkMeshes::find(const ChunkKey& key) const {
    const auto found = chunks_.find(key);
    return found == chunks_.end() ? nullptr : &found->second;
}

bool ChunkMeshes::is_in_step(const ChunkKey& key) const {
    return has_mesh(key) && find(key)->in_step_after <= batches_committed_;
}

bool ChunkMeshes::has_mesh(const ChunkKey& key) const {
    const LoadedChunk* const chunk = find(key);
    return chunk != nullptr && chunk->in_step_after.has_value();
}

std::vector<ChunkKey> ChunkMeshes::outdated() const {
    std::vector<ChunkKey> keys;
    std::ranges::copy_if(dirty_, std::back_inserter(keys),
                         [&](const ChunkKey& key) { return has_mesh(key); });
    return keys;
}

bool ChunkMeshes::lacks_room(const ChunkKey& key) const {
    return dirty_.contains(key) && find(key)->lacks_room;
}

bool ChunkMeshes::is_at_rest(const ChunkKey& key) const {
    const LoadedChunk* const chunk = find(key);
    return chunk == nullptr || (chunk->stage == Stage::meshing && !dirty_.contains(key));
}

Lodging ChunkMeshes::lodging_of(const ChunkKey& key) const {
    const LoadedChunk* const chunk = find(key);
    return chunk ? chunk->lodging : Lodging{};
}

} // namespace isomarch::terrain
