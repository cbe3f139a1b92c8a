#include "compute/vulkan/stream.hpp"

#include <cassert>

namespace isomarch::vk {
namespace {

constexpr VkPipelineStageFlags dispatching =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
constexpr VkPipelineStageFlags transferring = VK_PIPELINE_STAGE_TRANSFER_BIT;

VkAccessFlags accesses_in(VkPipelineStageFlags stages) {
    VkAccessFlags access = 0;
    if ((stages & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT) != 0)
        access |=
            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_UNIFORM_READ_BIT;
    if ((stages & VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT) != 0)
        access |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    if ((stages & transferring) != 0)
        access |= VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    return access;
}

} // namespace

Stream::Scope::Scope(Stream& stream) : stream_(stream) {
    if (stream.depth_ == 0)
        stream.queue_.poll();
    stream.link_.require_not_lost();
    stream.barrier(dispatching);
    ++stream.depth_;
}

Stream::Scope::~Scope() {
    stream_.barrier(dispatching);
    if (--stream_.depth_ == 0)
        stream_.flush();
}

void Stream::write_barrier(VkPipelineStageFlags before, VkPipelineStageFlags after,
                           VkAccessFlags access) {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = access};
    link_.api.CmdPipelineBarrier(commands_, before, after, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

VkCommandBuffer Stream::commands() {
    assert(depth_ > 0);
    if (!commands_) {
        commands_ = queue_.open();
        ordered_ = dispatching | transferring;
        write_barrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, ordered_, accesses_in(ordered_));
    } else if (const VkPipelineStageFlags stages = due_ & ~ordered_; stages != 0) {
        ordered_ |= stages;
        write_barrier(dispatching | transferring, stages, accesses_in(stages));
    }
    due_ = 0;
    return commands_;
}

VkCommandBuffer Stream::for_dispatch() {
    commands();
    ordered_ = 0;
    return commands_;
}

VkCommandBuffer Stream::for_transfer() {
    barrier(transferring);
    for_dispatch();
    barrier(dispatching);
    return commands_;
}

void Stream::flush() noexcept {
    if (commands_)
        write_barrier(dispatching | transferring,
                      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT |
                          VK_ACCESS_HOST_READ_BIT);
    commands_ = VK_NULL_HANDLE;
    if (!queue_.is_in_hosts())
        queue_.close();
}

} // namespace isomarch::vk
