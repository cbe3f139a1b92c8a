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

private:
    Device& device_;
    Allocation memory_;
    Object<VkBuffer> buffer_;
};

inline VkBuffer buffer_of(const gpu::BufferRange& range) {
    return std::bit_cast<VkBuffer>(range.buffer);
}

} // namespace isomarch::vk
