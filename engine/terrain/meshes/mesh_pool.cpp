#include "engine/terrain/meshes/mesh_pool.hpp"

#include "compute/base/pieces.hpp"
#include "engine/terrain/meshes/move_meshes.comp.hpp"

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

MeshPool::MeshPool(gpu::Device& device, Kind kind, uint capacity)
    : device_(device), kind_(kind), move_pass_(program("move_meshes", shaders::move_meshes_comp)),
      storage_(device, 1), empty_command_(extended(device, {}, "no chunk", command_bytes)),
      move_list_(device, "mesh moves", most_moves_per_dispatch * sizeof(Move)) {
    // Moves and rays reach anywhere in the pool, so it is bound whole.
    storage_.limit_to(device.limits.storage_block_bytes);
    if (kind == Kind::world)
        storage_.add(VertexExtra::materials);
    grow(std::max(capacity, least_capacity));
    reserve_commands(kind == Kind::world ? 4096 : 64);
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

void MeshPool::reserve_commands(uint count) {
    count = std::bit_ceil(count);
    if (count * chunk_origin_bytes > origins_.size())
        origins_ = extended(device_, origins_, "chunk origins", count * chunk_origin_bytes);
    if (count * command_bytes > commands_.size())
        commands_ = extended(device_, commands_, "chunk commands", count * command_bytes);
}

uint MeshPool::take_command() {
    if (free_commands_.empty())
        return command_count_++;
    const uint command = free_commands_.back();
    free_commands_.pop_back();
    return command;
}

std::optional<Room> MeshPool::find_room(uint size, bool needs_command) try {
    if (needs_command && free_commands_.empty())
        reserve_commands(command_count_ + 1);
    if (const std::optional<Room> found = free_.take(size); found || kind_ == Kind::world)
        return found;
    grow(capacity() + std::max(size, capacity() / 2));
    return free_.take(size);
} catch (const Error& error) {
    if (error.code() != ErrorCode::too_large)
        throw;
    return std::nullopt; // Out of memory, which within a frame is a status.
}

bool MeshPool::enlarge(Lodging& lodging, uint size, const ChunkKey& chunk) {
    const std::optional<Room> found = find_room(size, lodging.command == 0);
    if (found)
        move(lodging, *found, chunk);
    return found.has_value();
}

bool MeshPool::bring_forward(Lodging& lodging, const ChunkKey& chunk) {
    const std::optional<Room> found = free_.take(lodging.room.size, lodging.room.first);
    if (found)
        move(lodging, *found, chunk);
    return found.has_value();
}

void MeshPool::move(Lodging& lodging, Room room, const ChunkKey& chunk) {
    const bool has_mesh = lodging.command != 0;
    if (!has_mesh)
        lodging.command = take_command();
    moves_.push_back({chunk.origin(), lodging.command, room.first * room_unit, uint(has_mesh),
                      uint(chunk.level)});
    taken_ += room.size - lodging.room.size;
    left_rooms_.push_back(std::exchange(lodging.room, room));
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

void MeshPool::vacate(const Lodging& lodging) {
    if (lodging.command == 0)
        return;
    if (kind_ == Kind::terrain)
        commands_.copy_from(empty_command_.whole(), lodging.command * command_bytes);
    free_commands_.push_back(lodging.command);
    free_.add(lodging.room);
    taken_ -= lodging.room.size;
}

march::Target MeshPool::target(const gpu::BufferRange& reports) const {
    return {storage_.vertices().whole(), storage_.indices().whole(), commands_.whole(), reports,
            storage_.extras().whole()};
}

const gpu::Program& MeshPool::program(std::string_view name, std::string_view text) const {
    return gpu::compute_program(device_, name, text,
                                gpu::defined_if(kind_ == Kind::world, "MATERIALS"));
}

void MeshPool::provide(gpu::Commands& commands) const {
    commands.provide({{"Vertices", storage_.vertices().whole()},
                      {"Indices", storage_.indices().whole()},
                      {"Materials", storage_.extras().whole()},
                      {"Draws", commands_.whole()}});
}

Pending<Mesh> MeshPool::read(const Context& context, const ChunkKey& chunk, const Lodging& lodging,
                             double spacing) const {
    const MeshLocation location{.storage = storage_,
                                .command =
                                    commands_.range(lodging.command * command_bytes, command_bytes),
                                .first = lodging.room.first * room_unit,
                                .count = lodging.room.size * room_unit,
                                .extra = storage_.extra()};
    // The cells of a seam have their own copies of its vertices.
    return in_world_space(
        context,
        start_copy(device_, location, grid_to_world(spacing, chunk.origin()), chunk.seams != 0));
}

} // namespace isomarch::terrain
