#pragma once

#include "compute/vulkan/memory.hpp"
#include "compute/vulkan/object.hpp"

#include <bit>

namespace isomarch::vk {

class Device;

class Buffer final : public gpu::BufferMemory {
public:
    Buffer(Device& device, std::string_view label, std::size_t size, Heap heap);

    std::uint64_t handle() const override { return std::bit_cast<std::uint64_t>(buffer_.get()); }
    std::byte* mapped() const override { return memory_.mapped; }
    void write(std::span<const std::byte> bytes, std::size_t offset) override;

    /// For a buffer of Heap::exports: a new descriptor of its memory, and the size of that.
    std::pair<int, std::size_t> export_memory() const;
    /// The other API may use it from `release` until `acquire`.
    void release() const { pass(device_family(), VK_QUEUE_FAMILY_EXTERNAL); }
    void acquire() const { pass(VK_QUEUE_FAMILY_EXTERNAL, device_family()); }

private:
    std::uint32_t device_family() const;
    void pass(std::uint32_t from_family, std::uint32_t to_family) const;

    Device& device_;
    std::size_t memory_size_ = 0;
    Allocation memory_;
    Object<VkBuffer> buffer_;
};

inline VkBuffer buffer_of(const gpu::BufferRange& range) {
    return std::bit_cast<VkBuffer>(range.buffer);
}

} // namespace isomarch::vk
