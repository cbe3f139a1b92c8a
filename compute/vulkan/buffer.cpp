#include "compute/vulkan/buffer.hpp"

#include "compute/base/fail.hpp"
#include "compute/vulkan/device.hpp"

#include <algorithm>

namespace isomarch::vk {

Buffer::Buffer(Device& device, std::string_view label, std::size_t size, Heap heap)
    : device_(device) {
    Link& link = device.link;
    if (size > link.properties.since_1_1.maxMemoryAllocationSize)
        gpu::fail_for_memory(device, size, label);
    const VkExternalMemoryBufferCreateInfo exported{
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, .handleTypes = export_type};
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = heap == Heap::exports ? &exported : nullptr,
        .size = size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    buffer_ = device.create(link.api.CreateBuffer, link.api.DestroyBuffer, info, label);
    link.label(VK_OBJECT_TYPE_BUFFER, handle(), label);

    VkMemoryRequirements needs{};
    link.api.GetBufferMemoryRequirements(link.device, buffer_.get(), &needs);
    std::optional<Allocation> memory = device.allocator.allocate(needs, heap);
    if (!memory)
        gpu::fail_for_memory(device, size, label);
    memory_ = std::move(*memory);
    memory_size_ = needs.size;
    link.check(
        link.api.BindBufferMemory(link.device, buffer_.get(), memory_.memory, memory_.offset),
        label);
}

void Buffer::write(std::span<const std::byte> bytes, std::size_t offset) {
    const Stream::Scope scope(device_.stream);
    constexpr std::size_t most_in_a_command = 65536;
    if (bytes.size() <= most_in_a_command) {
        device_.link.api.CmdUpdateBuffer(device_.stream.for_transfer(), buffer_.get(), offset,
                                         bytes.size(), bytes.data());
        return;
    }
    for (std::size_t done = 0; done < bytes.size(); done += Staging::most_bytes) {
        const auto piece = bytes.subspan(done, std::min(bytes.size() - done, Staging::most_bytes));
        device_.copy(device_.staging.put(piece), {handle(), offset + done, piece.size()});
    }
}

std::pair<int, std::size_t> Buffer::export_memory() const {
    Link& link = device_.link;
    const VkMemoryGetFdInfoKHR info{.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                    .memory = memory_.memory,
                                    .handleType = export_type};
    int descriptor = -1;
    link.check(link.api.GetMemoryFdKHR(link.device, &info, &descriptor), "shared memory");
    return {descriptor, memory_size_};
}

std::uint32_t Buffer::device_family() const {
    return device_.link.handles.queue_family;
}

void Buffer::pass(std::uint32_t from_family, std::uint32_t to_family) const {
    const Stream::Scope scope(device_.stream);
    const VkBufferMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT,
                                        .srcQueueFamilyIndex = from_family,
                                        .dstQueueFamilyIndex = to_family,
                                        .buffer = buffer_.get(),
                                        .size = VK_WHOLE_SIZE};
    device_.link.api.CmdPipelineBarrier(
        device_.stream.commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 1, &barrier, 0, nullptr);
}

std::unique_ptr<gpu::BufferMemory> Device::allocate(std::string_view label, std::size_t size,
                                                    gpu::BufferUse use) {
    return std::make_unique<Buffer>(
        *this, label, size, use == gpu::BufferUse::readback ? Heap::readbacks : Heap::buffers);
}

void Device::require_in_buffer(const gpu::BufferRange& range, std::string_view role) const {
    if (range.buffer == 0)
        fail(ErrorCode::invalid_argument,
             "the {} names no buffer of Vulkan's; make it with vulkan::slice", role);
    if (range.size > ~range.offset || range.size == VK_WHOLE_SIZE)
        fail(ErrorCode::invalid_argument, "the {}'s {} bytes at offset {} do not fit in a buffer",
             role, range.size, range.offset);
}

void Device::fill(const gpu::BufferRange& range, std::uint32_t word) {
    const Stream::Scope scope(stream);
    link.api.CmdFillBuffer(stream.for_transfer(), buffer_of(range), range.offset, range.size, word);
}

void Device::copy(const gpu::BufferRange& source, const gpu::BufferRange& destination) {
    const Stream::Scope scope(stream);
    const VkBufferCopy region{source.offset, destination.offset, source.size};
    link.api.CmdCopyBuffer(stream.for_transfer(), buffer_of(source), buffer_of(destination), 1,
                           &region);
}

} // namespace isomarch::vk
