#pragma once

#include "compute/vulkan/queue.hpp"

namespace isomarch::vk {

/// Puts commands into the queue's open batch, with the barriers that OpenGL implies: around each
/// transfer, and between our calls and the host's work. A barrier is written only before the next
/// command, so that several merge.
class Stream {
public:
    /// Commands are written within one of these, and follow all from before it. When the outermost
    /// ends, their results are open to any use, and a batch of ours is submitted.
    class Scope {
    public:
        /// Throws if the device is lost.
        explicit Scope(Stream& stream);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Stream& stream_;
    };

    Stream(Link& link, Queue& queue) : link_(link), queue_(queue) {}

    /// Where to write one command of that kind.
    VkCommandBuffer for_dispatch();
    VkCommandBuffer for_transfer();
    /// The same for one that touches no memory, or is a barrier itself.
    VkCommandBuffer commands();

    /// Has these stages of later commands wait for the earlier ones.
    void barrier(VkPipelineStageFlags stages) { due_ |= stages; }
    /// Submits the commands so far, unless they are in a host's command buffer.
    void flush() noexcept;

private:
    void write_barrier(VkPipelineStageFlags before, VkPipelineStageFlags after,
                       VkAccessFlags access);

    Link& link_;
    Queue& queue_;
    int depth_ = 0;
    /// Null until we write to a command buffer, and again once the host may have.
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkPipelineStageFlags due_ = 0;
    /// The stages that already wait for all commands so far.
    VkPipelineStageFlags ordered_ = 0;
};

} // namespace isomarch::vk
