#pragma once

#include "compute/gl/handle.hpp"

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace isomarch::gl {

/// The coarsest alignment that a device may ask of a bound range.
inline constexpr std::size_t range_alignment = 256;

struct BufferRange {
    GLuint buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
};

enum class BufferUse {
    device,   ///< Shaders read and write it.
    upload,   ///< The CPU writes it with `write`.
    readback, ///< Stays mapped: what the GPU wrote is in `mapped` once a fence has passed.
};

/// A buffer of fixed size, with undefined contents at first. No call waits for the GPU.
class Buffer {
public:
    Buffer() = default;
    /// Throws if the device has no room.
    Buffer(Device& device, std::string_view label, std::size_t size,
           BufferUse use = BufferUse::device);

    GLuint name() const { return handle_.name(); }
    std::size_t size() const { return size_; }
    BufferRange range(std::size_t offset, std::size_t size) const { return {name(), offset, size}; }
    BufferRange whole() const { return range(0, size_); }

    void clear() const;
    void write(std::span<const std::byte> bytes, std::size_t offset = 0) const;
    void copy_from(const BufferRange& source, std::size_t offset = 0) const;

    template <typename T>
    std::span<T> mapped(std::size_t offset, std::size_t count) const {
        return {reinterpret_cast<T*>(mapped_ + offset), count};
    }

private:
    Handle handle_;
    std::size_t size_ = 0;
    std::byte* mapped_ = nullptr;
};

/// Replaces a buffer that is smaller than `size` with a new one, zeroed unless it is for uploads.
void reserve(Buffer& buffer, Device& device, std::string_view label, std::size_t size,
             BufferUse use = BufferUse::device);

/// A buffer that the CPU rewrites often, though mostly with what it already holds. It is written
/// through a copy: once a dispatch's buffer is unbound, NVIDIA's driver lets a direct write
/// overtake that dispatch.
class ParameterBuffer {
public:
    /// Up to `capacity` bytes, `set` never allocates, and so cannot fail.
    ParameterBuffer(Device& device, std::string_view label, std::size_t capacity = 0)
        : device_(&device), label_(label) {
        make_room(capacity);
    }

    BufferRange set(std::span<const std::byte> bytes);
    std::size_t size() const { return staging_.size() + buffer_.size(); }

private:
    void make_room(std::size_t size);

    Device* device_;
    std::string_view label_;
    Buffer staging_;
    std::size_t staged_ = 0;
    Buffer buffer_;
    std::vector<std::byte> contents_;
};

template <typename T>
std::span<const std::byte> bytes_of(const T& object) {
    return std::as_bytes(std::span(&object, 1));
}

} // namespace isomarch::gl
