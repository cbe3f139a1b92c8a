#pragma once

#include <isomarch/buffer_slice.hpp>
#include <isomarch/context.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace isomarch {

struct AppendGlslOptions {
    /// Uses one atomic per subgroup if the device has subgroup arithmetic, not one per work group.
    bool subgroups = true;
};

/// GLSL for the host's compute shaders, to go after their `#version` and `#extension` lines. With
/// it, `ISOMARCH_APPEND_BUFFER(name, Type, binding)` declares a storage block and these:
///
///     bool name_append(bool wanted, Type item)       false unless wanted and stored
///     bool name_consume(bool wanted, out Type item)  false unless wanted and one was left
///     uint name_reserve(uint count)                  the first of `count` places in a row
///     bool name_store(uint place, Type item)         fills one; false if beyond the capacity
///     uint name_count()                              in a dispatch that does not change it
///     Type name_items[]
///
/// The whole work group must reach each call of the first three together; an invocation with
/// nothing to do passes false or 0. One dispatch may add to a buffer or consume from it, not both.
/// `ISOMARCH_ITEM_INDEX` numbers the invocations of `AppendBuffer::dispatch_command` from 0. On
/// Vulkan the block is in set 0, unless `ISOMARCH_APPEND_SET` is defined before this text.
std::string append_glsl(const Context& context, const AppendGlslOptions& options = {});

struct AppendCommandOptions {
    /// The invocations in a work group of the shader that will be dispatched, one for each item.
    std::uint32_t group_size = 64;
    std::uint32_t vertices_per_item = 1;
    /// Draws an instance for each item, instead of one long run of vertices.
    bool instanced = false;
};

struct AppendCounts {
    std::uint32_t items = 0;
    /// How many found no room, over the buffer's whole life. Nothing resets it.
    std::uint32_t dropped = 0;
};

/// A stack on the GPU that compute shaders append to and consume from, in no set order. It is
/// empty at first. Each call issues the barriers that it needs itself; only `read_counts` waits.
class AppendBuffer {
public:
    /// `item_size` is the type's std430 array stride, such as 16 for a `vec3`. Throws if either
    /// number is zero, or if the items exceed a storage block.
    AppendBuffer(const Context& context, std::size_t item_size, std::uint32_t capacity);
    AppendBuffer(AppendBuffer&& other) noexcept;
    AppendBuffer& operator=(AppendBuffer&& other) noexcept;
    ~AppendBuffer();

    std::uint32_t capacity() const;

    /// The buffer for glBindBufferBase, at the binding given to ISOMARCH_APPEND_BUFFER. It belongs
    /// to this object and never moves. The slices below are parts of it.
    unsigned buffer() const;
    /// The same for either back end.
    [[nodiscard]] BufferSlice whole() const;
    /// The room for all items, for vertex attributes or a plain storage block.
    BufferSlice items() const;
    /// One `uint`, which is right after every dispatch and never exceeds the capacity.
    BufferSlice count() const;
    /// For glDispatchComputeIndirect or vkCmdDispatchIndirect. It may launch spare invocations.
    BufferSlice dispatch_command() const;
    /// For an indirect draw of either back end, with or without indices.
    BufferSlice draw_command() const;

    void clear();
    /// Replaces the items with a copy of these. Throws if they do not fit, or end in part of one.
    void assign(std::span<const std::byte> items);
    /// Writes both commands from the count, and issues the barriers for any use of the buffer.
    void write_commands(const AppendCommandOptions& options = {});

    /// Waits for the GPU.
    AppendCounts read_counts();
    /// For calling once a frame: the counts as of an earlier call, if the GPU has got that far.
    std::optional<AppendCounts> poll_counts();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
