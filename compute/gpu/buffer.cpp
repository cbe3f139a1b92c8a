#include "compute/gpu/buffer.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "compute/gpu/device.hpp"

#include <algorithm>

namespace isomarch::gpu {

BufferSlice to_slice(const Device& device, const BufferRange& range) {
    if (device.info().backend == Backend::vulkan)
        return {0, range.offset, range.size, range.buffer};
    return {unsigned(range.buffer), range.offset, range.size};
}

BufferRange to_range(const Device& device, const BufferSlice& slice) {
    return {device.info().backend == Backend::vulkan ? slice.vulkan_buffer : slice.buffer,
            slice.offset, slice.size};
}

BufferRange checked_range(const Device& device, const BufferSlice& slice, std::string_view role) {
    if (slice.offset % sizeof(std::uint32_t) != 0 || slice.size % sizeof(std::uint32_t) != 0)
        fail(ErrorCode::invalid_argument,
             "the {}'s offset and size are in bytes and must be multiples of 4, not {} and {}",
             role, slice.offset, slice.size);
    const BufferRange range = to_range(device, slice);
    device.require_in_buffer(range, role);
    return range;
}

Buffer::Buffer(Device& device, std::string_view label, std::size_t size, BufferUse use)
    : device_(&device),
      // No API takes a size of zero.
      memory_(device.allocate(label, std::max(size, sizeof(std::uint32_t)), use)), size_(size),
      generation_(device.unique_number()) {}

void Buffer::clear() const {
    if (size() > 0)
        device_->fill(whole(), 0);
}

void Buffer::write(std::span<const std::byte> bytes, std::size_t offset) const {
    if (!bytes.empty())
        memory_->write(bytes, offset);
}

void Buffer::copy_from(const BufferRange& source, std::size_t offset) const {
    if (source.size > 0)
        device_->copy(source, range(offset, source.size));
}

void fail_for_memory(const Device& device, std::size_t size, std::string_view label) {
    fail(ErrorCode::too_large, "{} has no memory for {} MiB of {}", device.renderer(),
         pieces_covering(size, std::size_t{1} << 20), label);
}

void reserve(Buffer& buffer, Device& device, std::string_view label, std::size_t size) {
    if (size <= buffer.size())
        return;
    buffer = {}; // Make room first.
    Buffer larger(device, label, size);
    larger.clear();
    buffer = std::move(larger);
}

void ParameterBuffer::make_room(std::size_t size) {
    if (size > buffer_.size())
        buffer_ = Buffer(*device_, label_, size, BufferUse::parameters);
}

BufferRange ParameterBuffer::set(std::span<const std::byte> bytes) {
    if (!std::ranges::equal(bytes, contents_)) {
        contents_.clear();
        make_room(bytes.size());
        buffer_.write(bytes);
        contents_.assign(bytes.begin(), bytes.end());
    }
    return buffer_.range(0, bytes.size());
}

} // namespace isomarch::gpu
