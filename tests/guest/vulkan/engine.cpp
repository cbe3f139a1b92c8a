#include "tests/guest/vulkan/engine.hpp"

#include <utility>

namespace isomarch::test {

Engine::Engine() {
    timeline = make_timeline();
    gate_ = make_timeline();
    const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    require_success(vkCreateCommandPool(device, &info, nullptr, &pool_));
    at_end([this] { vkDestroyCommandPool(device, pool_, nullptr); });
}

Engine::~Engine() {
    release_gpu();
    vkDeviceWaitIdle(device);
    for (; !releases_.empty(); releases_.pop_back())
        releases_.back()();
}

VkSemaphore Engine::make_timeline() {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     .pNext = &type};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    require_success(vkCreateSemaphore(device, &info, nullptr, &semaphore));
    at_end([this, semaphore] { vkDestroySemaphore(device, semaphore, nullptr); });
    return semaphore;
}

VkCommandBuffer Engine::begin_commands() {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    require_success(vkAllocateCommandBuffers(device, &info, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require_success(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void Engine::frame(const std::function<void(VkCommandBuffer)>& work) {
    VkCommandBuffer commands = begin_commands();
    {
        const vulkan::Recording recording(context, commands, timeline, frames + 1);
        work(commands);
    }
    const VkMemoryBarrier for_cpu{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &for_cpu, 0, nullptr, 0, nullptr);
    require_success(vkEndCommandBuffer(commands));

    ++frames;
    const VkTimelineSemaphoreSubmitInfo values{.sType =
                                                   VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                               .waitSemaphoreValueCount = 1,
                                               .pWaitSemaphoreValues = &gate_value_,
                                               .signalSemaphoreValueCount = 1,
                                               .pSignalSemaphoreValues = &frames};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = &values,
                            .waitSemaphoreCount = 1,
                            .pWaitSemaphores = &gate_,
                            .pWaitDstStageMask = &all,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands,
                            .signalSemaphoreCount = 1,
                            .pSignalSemaphores = &timeline};
    require_success(vkQueueSubmit(vulkan_host().queue, 1, &info, VK_NULL_HANDLE));
}

void Engine::release_gpu() {
    const VkSemaphoreSignalInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
                                     .semaphore = gate_,
                                     .value = std::exchange(gate_value_, 0)};
    if (info.value > 0)
        vkSignalSemaphore(device, &info);
}

void Engine::wait(std::uint64_t in_flight) const {
    const std::uint64_t value = frames - std::min(frames, in_flight);
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline,
                                   .pValues = &value};
    require_success(vkWaitSemaphores(device, &info, UINT64_MAX));
}

VkDeviceMemory Engine::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered{};
    vkGetPhysicalDeviceMemoryProperties(vulkan_host().physical_device, &offered);
    VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                              .allocationSize = needs.size};
    while ((needs.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
           (offered.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        ++info.memoryTypeIndex;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    require_success(vkAllocateMemory(device, &info, nullptr, &memory));
    at_end([this, memory] { vkFreeMemory(device, memory, nullptr); });
    return memory;
}

MappedBuffer Engine::make_buffer(std::size_t size) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size,
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    require_success(vkCreateBuffer(device, &info, nullptr, &buffer));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    at_end([this, buffer] { vkDestroyBuffer(device, buffer, nullptr); });
    require_success(vkBindBufferMemory(device, buffer, memory, 0));
    void* mapped = nullptr;
    require_success(vkMapMemory(device, memory, 0, size, 0, &mapped));
    return {buffer, {static_cast<std::byte*>(mapped), size}};
}

} // namespace isomarch::test
