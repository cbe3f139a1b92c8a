#pragma once

#include <isomarch/buffer_slice.hpp>
#include <isomarch/context.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace isomarch::gpu {

class Device;

/// The coarsest alignment that a device may ask of a bound range.
inline constexpr std::size_t range_alignment = 256;

struct BufferRange {
    /// The back end's own: OpenGL's name, or a VkBuffer.
    std::uint64_t buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;

    BufferRange part(std::size_t skipped, std::size_t bytes) const {
        return {buffer, offset + skipped, bytes};
    }
};

/// Between our ranges and what hosts call them.
BufferSlice to_slice(const Device& device, const BufferRange& range);
BufferRange to_range(const Device& device, const BufferSlice& slice);

/// A host's slice for binding. Throws unless it is of whole words and, as far as the back end can
/// tell, within a buffer.
BufferRange checked_range(const Device& device, const BufferSlice& slice, std::string_view role);

/// A range that starts at any word, widened to start where every device can bind it.
struct BindableRange {
    explicit BindableRange(const BufferRange& wanted)
        : skipped_words(std::uint32_t(wanted.offset % range_alignment / sizeof(std::uint32_t))),
          range{wanted.buffer, wanted.offset - wanted.offset % range_alignment,
                wanted.size + wanted.offset % range_alignment} {}

    std::uint32_t skipped_words;
    BufferRange range;
};

enum class BufferUse {
    device,     ///< Shaders read and write it.
    lent,       ///< A host may write it too, as with glBufferSubData.
    parameters, ///< The CPU rewrites it often. Writes of up to 64 KiB allocate nothing.
    readback,   ///< Stays mapped, for Readback.
};

/// A back end's part of a Buffer.
class BufferMemory {
public:
    virtual ~BufferMemory() = default;

    virtual std::uint64_t handle() const = 0;
    virtual std::byte* mapped() const = 0;
    virtual void write(std::span<const std::byte> bytes, std::size_t offset) = 0;
};

/// A buffer of fixed size, with undefined contents at first. No call waits for the GPU. Transfers
/// take their turn among the commands, but see only those writes of shaders that a barrier covers.
class Buffer {
public:
    Buffer() = default;
    /// Throws if the device has no room.
    Buffer(Device& device, std::string_view label, std::size_t size,
           BufferUse use = BufferUse::device);

    std::size_t size() const { return memory_ ? size_ : 0; }
    BufferRange range(std::size_t offset, std::size_t size) const {
        return {memory_ ? memory_->handle() : 0, offset, size};
    }
    BufferRange whole() const { return range(0, size()); }
    /// Greater than that of every earlier buffer, whereas a driver may use a handle again.
    std::uint64_t generation() const { return generation_; }
    std::byte* mapped() const { return memory_->mapped(); }

    void clear() const;
    void write(std::span<const std::byte> bytes, std::size_t offset = 0) const;
    void copy_from(const BufferRange& source, std::size_t offset = 0) const;

private:
    Device* device_ = nullptr;
    std::unique_ptr<BufferMemory> memory_;
    std::size_t size_ = 0;
    std::uint64_t generation_ = 0;
};

/// For back ends.
[[noreturn]] void fail_for_memory(const Device& device, std::size_t size, std::string_view label);

/// Replaces a buffer that is smaller than `size` with a new one, zeroed.
void reserve(Buffer& buffer, Device& device, std::string_view label, std::size_t size);

/// A buffer that the CPU rewrites often, though mostly with what it already holds.
class ParameterBuffer {
public:
    /// Up to `capacity` bytes, `set` never allocates, and so cannot fail.
    ParameterBuffer(Device& device, std::string_view label, std::size_t capacity = 0)
        : device_(&device), label_(label) {
        make_room(capacity);
    }

    BufferRange set(std::span<const std::byte> bytes);
    std::size_t size() const { return buffer_.size(); }

private:
    void make_room(std::size_t size);

    Device* device_;
    std::string_view label_;
    Buffer buffer_;
    std::vector<std::byte> contents_;
};

template <typename T>
std::span<const std::byte> bytes_of(const T& object) {
    return std::as_bytes(std::span(&object, 1));
}

} // namespace isomarch::gpu
