#include "compute/vulkan/queue.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

namespace isomarch::vk {

Queue::Queue(Link& link, bool has_host) : link_(link), has_host_(has_host) {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                          .pNext = &type};
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = link.handles.queue_family};
    link.check(link.api.CreateSemaphore(link.device, &semaphore, nullptr, &timeline_),
               "a semaphore");
    const VkResult result = link.api.CreateCommandPool(link.device, &pool, nullptr, &pool_);
    if (result != VK_SUCCESS)
        link.api.DestroySemaphore(link.device, timeline_, nullptr);
    link.check(result, "a command pool");
}

Queue::~Queue() {
    link_.api.QueueWaitIdle(link_.handles.queue);
    for (const auto& [serial, release] : releases_)
        release();
    for (VkEvent witness : witnesses_)
        link_.api.DestroyEvent(link_.device, witness, nullptr);
    link_.api.DestroyCommandPool(link_.device, pool_, nullptr);
    link_.api.DestroySemaphore(link_.device, timeline_, nullptr);
}

VkCommandBuffer Queue::spare_commands() {
    if (spare_.empty()) {
        const VkCommandBufferAllocateInfo info{.sType =
                                                   VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = pool_,
                                               .commandBufferCount = 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        link_.check(link_.api.AllocateCommandBuffers(link_.device, &info, &commands), "commands");
        spare_.push_back(commands);
    }
    return spare_.back();
}

VkCommandBuffer Queue::open() {
    if (!open_) {
        const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        link_.check(link_.api.BeginCommandBuffer(spare_commands(), &info), "commands");
        open_ = Batch{spare_.back(), timeline_, ++serial_};
        spare_.pop_back();
    }
    return open_->commands;
}

VkEvent Queue::spare_witness() {
    // Enough at once that the frames in flight need no more.
    constexpr std::size_t least_witnesses = 8;
    while (witnesses_.size() < std::max(witnesses_in_use_ + 1, least_witnesses)) {
        const VkEventCreateInfo info{.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
        VkEvent event = VK_NULL_HANDLE;
        link_.check(link_.api.CreateEvent(link_.device, &info, nullptr, &event), "an event");
        witnesses_.push_front(event);
    }
    witnesses_.push_back(witnesses_.front());
    witnesses_.pop_front();
    ++witnesses_in_use_;
    return witnesses_.back();
}

void Queue::open_hosts(Batch batch) {
    if (open_)
        fail(ErrorCode::invalid_argument, "a context can have one Recording at a time");
    if (!batch.commands || !batch.timeline)
        fail(ErrorCode::invalid_argument,
             "a Recording needs a command buffer and a timeline semaphore");
    poll();
    if (const std::uint64_t reached = value_of(batch.timeline); reached >= batch.value)
        fail(ErrorCode::invalid_argument,
             "a Recording's end cannot be marked by {}, since its semaphore has reached {}",
             batch.value, reached);
    batch.witness = spare_witness();
    link_.api.CmdSetEvent(batch.commands, batch.witness, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT);
    has_host_ = true;
    open_ = batch;
    ++serial_;
}

VkResult Queue::submit(const Batch& batch) const {
    if (const VkResult result = link_.api.EndCommandBuffer(batch.commands); result != VK_SUCCESS)
        return result;
    const VkTimelineSemaphoreSubmitInfo value{.sType =
                                                  VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                              .signalSemaphoreValueCount = 1,
                                              .pSignalSemaphoreValues = &batch.value};
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = &value,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &batch.commands,
                            .signalSemaphoreCount = 1,
                            .pSignalSemaphores = &batch.timeline};
    return link_.api.QueueSubmit(link_.handles.queue, 1, &info, VK_NULL_HANDLE);
}

void Queue::close() noexcept {
    if (!open_)
        return;
    if (const VkResult result = is_in_hosts() ? VK_SUCCESS : submit(*open_); result != VK_SUCCESS)
        link_.note_loss(means_no_memory(result) ? ", since it had no memory to take commands" : "");
    closed_.push_back(*open_);
    open_.reset();
}

std::uint64_t Queue::value_of(VkSemaphore timeline) {
    std::uint64_t value = 0;
    link_.check(link_.api.GetSemaphoreCounterValue(link_.device, timeline, &value), "a query");
    // Some drivers tell of a loss only by ending all waits in this way.
    if (value == std::numeric_limits<std::uint64_t>::max())
        link_.check(VK_ERROR_DEVICE_LOST, {});
    return value;
}

void Queue::retire(const Batch& batch) {
    if (!batch.witness) {
        spare_.push_back(batch.commands);
        return;
    }
    const VkResult status = link_.api.GetEventStatus(link_.device, batch.witness);
    link_.check(status, "a query");
    if (status != VK_EVENT_SET)
        link_.note_loss(", since a Recording's command buffer was not submitted before later work");
    link_.require_not_lost();
    link_.check(link_.api.ResetEvent(link_.device, batch.witness), "an event");
    --witnesses_in_use_;
}

void Queue::poll() {
    link_.require_not_lost();
    const std::uint64_t own_value = value_of(timeline_);
    // One of ours that is done was submitted after all before it, so their semaphores may be gone.
    for (; !closed_.empty(); closed_.pop_front(), ++done_) {
        const Batch& batch = closed_.front();
        const bool is_ours = batch.timeline == timeline_;
        if (done_ >= own_value && (is_ours || value_of(batch.timeline) < batch.value))
            break;
        retire(batch);
    }
    for (; !releases_.empty() && is_done(releases_.front().first); releases_.pop_front())
        releases_.front().second();
}

void Queue::wait_for(Serial serial) {
    constexpr std::uint64_t second = 1'000'000'000;
    // Waking from a sleep can take as long as an extraction, so a short wait is spent awake.
    const bool is_software = link_.properties.basic.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    for (poll(); !is_done(serial); poll()) {
        if (is_in_hosts())
            fail(ErrorCode::invalid_argument,
                 "this call waits for the GPU, which it cannot within a Recording; make it after "
                 "the command buffer is submitted, or use its asynchronous form");
        // The host's semaphore would never be signalled if its commands were not submitted.
        const auto is_our_mark = [&](const Batch& each) {
            return !each.witness && each.value >= serial;
        };
        if (std::ranges::none_of(closed_, is_our_mark)) {
            open();
            close();
        }
        const Batch& batch = *std::ranges::find_if(closed_, is_our_mark);
        const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                       .semaphoreCount = 1,
                                       .pSemaphores = &batch.timeline,
                                       .pValues = &batch.value};
        if (is_software || std::chrono::steady_clock::now() > bedtime)
            link_.check(link_.api.WaitSemaphores(link_.device, &info, second), "a wait");
    }
}

void Queue::after_use(std::function<void()> release, bool hosts_may_use) {
    // Only the end of our next batch shows that the host's draws so far are done.
    const Serial last_use = serial_ + Serial{hosts_may_use && has_host_ && !open_};
    if (is_done(last_use))
        release();
    else
        releases_.emplace_back(last_use, std::move(release));
}

bool Queue::release_all() {
    if (releases_.empty() || is_in_hosts())
        return false;
    open();
    close();
    wait_for(serial_);
    return true;
}

} // namespace isomarch::vk
