#include "engine/terrain/mesh_pool.hpp"

#include "compute/base/pieces.hpp"
#include "engine/terrain/move_meshes.comp.hpp"

#include <isomarch/error.hpp>

#include <algorithm>
#include <bit>

namespace isomarch::terrain {
namespace {

constexpr uint least_capacity = 1 << 14;
/// Their list has its room from the start, so that a mesh which has a new room always gets there.
constexpr std::size_t most_moves_per_dispatch = 512;
constexpr std::size_t command_bytes = sizeof(march::DrawCommand);

gpu::Buffer extended(gpu::Device& device, const gpu::Buffer& old, std::string_view label,
                     std::size_t size) {
    gpu::Buffer buffer(device, label, size);
    buffer.clear();
    buffer.copy_from(old.whole());
    return buffer;
}

} // namespace

uint room_for(uvec2 counts) {
    const uvec2 units = pieces_covering(counts, room_unit);
    return std::max(units.x, units.y);
}

MeshPool::MeshPool(gpu::Device& device, uint capacity)
    : device_(device),
      move_pass_(gpu::compute_program(device, "move_meshes", shaders::move_meshes_comp)),
      storage_(device, 1), empty_command_(extended(device, {}, "no chunk", command_bytes)),
      move_list_(device, "mesh moves", most_moves_per_dispatch * sizeof(Move)) {
    // Moves and rays reach anywhere in the pool, so it is bound whole.
    storage_.limit_to(device.limits.storage_block_bytes);
    grow(std::max(capacity, least_capacity));
    reserve_command(0);
}

uint MeshPool::capacity() const {
    const uvec2 units = storage_.capacity() / room_unit;
    return std::min(units.x, units.y);
}

void MeshPool::grow(uint wanted) {
    const uint old = capacity();
    storage_.reserve(std::min(wanted, storage_.max_capacity().x) * room_unit);
    free_.add({old, capacity() - old});
}

void MeshPool::reserve_command(uint command) {
    const std::size_t count = std::bit_ceil(command + 1);
    if (count * chunk_origin_bytes > origins_.size())
        origins_ = extended(device_, origins_, "chunk origins", count * chunk_origin_bytes);
    if (count * command_bytes > commands_.size())
        commands_ = extended(device_, commands_, "chunk commands", count * command_bytes);
    command_count_ = std::max(command_count_, command + 1);
}

bool MeshPool::enlarge(Room& room, uint size, uint command, ivec3 chunk) {
    std::optional<Room> found = free_.take(size);
    if (!found) {
        try {
            grow(capacity() + std::max(size, capacity() / 2));
        } catch (const Error& error) {
            if (error.code() != ErrorCode::too_large)
                throw;
            return false; // Out of memory, which within a frame is a status.
        }
        found = free_.take(size);
    }
    if (!found)
        return false;
    moves_.push_back({chunk * chunk_size, command, found->first * room_unit, {}});
    left_rooms_.push_back(std::exchange(room, *found));
    return true;
}

void MeshPool::flush() {
    if (moves_.empty())
        return;
    const auto commands = device_.record();
    provide(*commands);
    commands->barrier(gpu::Use::storage); // A draw may still read the new rooms.
    for (std::span rest(moves_); !rest.empty();) {
        const auto some = rest.first(std::min(rest.size(), most_moves_per_dispatch));
        commands->provide(
            {{"Moves", move_list_.set(std::as_bytes(some))}, {"Origins", origins_.whole()}});
        commands->dispatch(move_pass_, {some.size(), 1, 1});
        rest = rest.subspan(some.size());
    }
    commands->barrier(gpu::Use::drawing | gpu::Use::indirect | gpu::Use::storage |
                      gpu::Use::buffer_transfer);
    moves_.clear();
    for (const Room room : std::exchange(left_rooms_, {}))
        free_.add(room);
}

void MeshPool::vacate(Room room, uint command) {
    commands_.copy_from(empty_command_.whole(), command * command_bytes);
    free_.add(room);
}

march::Target MeshPool::target(const gpu::BufferRange& reports) const {
    return {storage_.vertices().whole(), storage_.indices().whole(), commands_.whole(), reports};
}

void MeshPool::provide(gpu::Commands& commands) const {
    commands.provide({{"Vertices", storage_.vertices().whole()},
                      {"Indices", storage_.indices().whole()},
                      {"Draws", commands_.whole()}});
}

MeshLocation MeshPool::locate(Room room, uint command) const {
    return {storage_,
            room.size == 0 ? empty_command_.whole()
                           : commands_.range(command * command_bytes, command_bytes),
            room.first * room_unit, room.size * room_unit};
}

} // namespace isomarch::terrain
