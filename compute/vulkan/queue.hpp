#pragma once

#include "compute/vulkan/link.hpp"

#include <deque>
#include <functional>
#include <optional>

namespace isomarch::vk {

/// Batches are numbered from 1, in the order that they run.
using Serial = std::uint64_t;

/// A command buffer, ours or a host's, and the value of a timeline semaphore that marks its end.
struct Batch {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkSemaphore timeline = VK_NULL_HANDLE;
    std::uint64_t value = 0;
    /// A host's commands set this, which shows whether they have really run.
    VkEvent witness = VK_NULL_HANDLE;
};

/// Keeps track of the batches, and of what must stay until they are done.
class Queue {
public:
    /// A host may have work of its own on the queue that uses our buffers.
    Queue(Link& link, bool has_host);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    ~Queue();

    /// The command buffer of the open batch. If there is none, one of ours is begun.
    VkCommandBuffer open();
    void open_hosts(Batch batch);
    bool is_in_hosts() const { return open_ && open_->timeline != timeline_; }
    /// Submits the open batch if it is ours. If that fails, the device counts as lost.
    void close() noexcept;

    /// That of the open batch, or else of the last.
    Serial serial() const { return serial_; }
    bool is_open(Serial serial) const { return open_ && serial == serial_; }
    /// As of the last `poll`.
    bool is_done(Serial serial) const { return serial <= done_; }
    /// Throws if the device is lost.
    void poll();
    /// For a batch that is closed.
    void wait_for(Serial serial);

    /// Calls `release` once no command can use the object any more.
    void after_use(std::function<void()> release, bool hosts_may_use = false);
    /// Waits until all such calls are made. False if there are none, or it may not wait.
    bool release_all();

private:
    VkCommandBuffer spare_commands();
    VkEvent spare_witness();
    void retire(const Batch& batch);
    VkResult submit(const Batch& batch) const;
    std::uint64_t value_of(VkSemaphore timeline);

    Link& link_;
    bool has_host_;
    VkSemaphore timeline_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::vector<VkCommandBuffer> spare_;
    /// The next to be used comes first.
    std::deque<VkEvent> witnesses_;
    std::size_t witnesses_in_use_ = 0;

    std::optional<Batch> open_;
    /// Those after `done_`.
    std::deque<Batch> closed_;
    Serial serial_ = 0;
    Serial done_ = 0;
    std::deque<std::pair<Serial, std::function<void()>>> releases_;
};

} // namespace isomarch::vk
