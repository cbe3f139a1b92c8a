#pragma once

#include "compute/base/free_list.hpp"
#include "engine/extract/mesh_copy.hpp"
#include "engine/extract/mesh_layout.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// A closed surface has about two triangles for each vertex, so one number measures a Room.
inline constexpr uvec2 room_unit(1, 2);

/// The size of the smallest room for so many vertices and triangles.
uint room_for(uvec2 counts);

/// Where a chunk's mesh is. Those without a room share command 0, which stays empty.
struct Lodging {
    Room room{};
    uint command = 0;
};

/// The buffers that all chunks are drawn from. A chunk's mesh is always in its room, and its
/// command points there, whatever the GPU has yet to do.
class MeshPool {
public:
    /// A terrain's grows as it must, and its commands are drawn as they are. A world's has
    /// materials and keeps its size, and its commands are copied into lists.
    enum class Kind { terrain, world };

    MeshPool(gpu::Device& device, Kind kind, uint capacity);

    /// Gives a chunk a larger room; false if there is none. Call `flush` before any other use of
    /// the pool.
    bool enlarge(Lodging& lodging, uint size, const ChunkKey& chunk);
    /// Likewise, a room of the same size that is nearer to the pool's start.
    bool bring_forward(Lodging& lodging, const ChunkKey& chunk);
    /// Moves the meshes into their new rooms.
    void flush();
    /// Takes a room and its command back.
    void vacate(const Lodging& lodging);

    march::Target target(const gpu::BufferRange& reports) const;
    /// Compiles a pass that includes pool.glsl, and provides the blocks of that.
    const gpu::Program& program(std::string_view name, std::string_view text) const;
    void provide(gpu::Commands& commands) const;
    /// Starts a copy of a chunk's mesh.
    Pending<Mesh> read(const Context& context, const ChunkKey& chunk, const Lodging& lodging,
                       double spacing) const;
    MeshLayout layout() const { return {storage_, commands_, int(command_count_), &origins_}; }

    Kind kind() const { return kind_; }
    double share_taken() const { return double(taken_) / capacity(); }
    std::size_t bytes() const { return storage_.bytes() + commands_.size() + origins_.size(); }

private:
    uint capacity() const;
    void grow(uint wanted);
    /// Makes sure of so many commands, which start empty.
    void reserve_commands(uint count);
    std::optional<Room> find_room(uint size, bool needs_command);
    uint take_command();
    void move(Lodging& lodging, Room room, const ChunkKey& chunk);

    gpu::Device& device_;
    Kind kind_;
    const gpu::Program& move_pass_;
    MeshStorage storage_;
    FreeList free_;
    uint taken_ = 0;

    uint command_count_ = 1;
    std::vector<uint> free_commands_;
    gpu::Buffer commands_;
    gpu::Buffer origins_;
    gpu::Buffer empty_command_;

    std::vector<Move> moves_;
    std::vector<Room> left_rooms_; ///< Not free until their meshes have moved out.
    gpu::ParameterBuffer move_list_;
};

} // namespace isomarch::terrain
