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

/// The buffers that all chunks are drawn from. A chunk's mesh is always in its room, and its
/// command points there, whatever the GPU has yet to do.
class MeshPool {
public:
    MeshPool(gpu::Device& device, uint capacity);

    /// Makes sure of the commands up to this one, which start empty.
    void reserve_command(uint command);
    /// Replaces `room` with a larger one; false if the device has none. Call `flush` before any
    /// other use of the pool.
    bool enlarge(Room& room, uint size, uint command, ivec3 chunk);
    /// Moves the meshes into their new rooms.
    void flush();
    /// Empties a command, and takes its room back.
    void vacate(Room room, uint command);

    march::Target target(const gpu::BufferRange& reports) const;
    /// Provides the blocks of pool.glsl.
    void provide(gpu::Commands& commands) const;
    MeshLocation locate(Room room, uint command) const;
    MeshLayout layout() const {
        return {storage_.vertices(), storage_.indices(), commands_, int(command_count_), &origins_};
    }
    std::size_t bytes() const { return storage_.bytes() + commands_.size() + origins_.size(); }

private:
    uint capacity() const;
    void grow(uint wanted);

    gpu::Device& device_;
    const gpu::Program& move_pass_;
    MeshStorage storage_;
    FreeList free_;
    uint command_count_ = 0;
    gpu::Buffer commands_;
    gpu::Buffer origins_;
    gpu::Buffer empty_command_;

    std::vector<Move> moves_;
    std::vector<Room> left_rooms_; ///< Not free until their meshes have moved out.
    gpu::ParameterBuffer move_list_;
};

} // namespace isomarch::terrain
