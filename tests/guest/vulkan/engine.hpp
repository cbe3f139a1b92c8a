#pragma once

#include "tests/support/vulkan_host.hpp"

#include <functional>
#include <span>
#include <vector>

namespace isomarch::test {

/// A buffer of the host's that the CPU can see.
struct MappedBuffer {
    VkBuffer buffer = VK_NULL_HANDLE;
    std::span<std::byte> bytes;

    template <typename T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
};

/// Plays a host's engine on the test program's device. What it makes goes with it.
class Engine {
public:
    Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Records `work` within a Recording, and submits it.
    void frame(const std::function<void(VkCommandBuffer)>& work);
    /// The GPU starts no frame that is submitted between these two.
    void hold_gpu() { gate_value_ = ++last_gate_; }
    void release_gpu();
    /// Waits until no more than so many frames are in flight.
    void wait(std::uint64_t in_flight = 0) const;

    MappedBuffer make_buffer(std::size_t size);
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);
    VkCommandBuffer begin_commands();
    void at_end(std::function<void()> release) { releases_.push_back(std::move(release)); }

    VkDevice device = vulkan_host().device;
    Context context = vulkan::attach(vulkan_host());
    VkSemaphore timeline = VK_NULL_HANDLE;
    std::uint64_t frames = 0;

private:
    VkSemaphore make_timeline();

    std::vector<std::function<void()>> releases_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkSemaphore gate_ = VK_NULL_HANDLE;
    std::uint64_t last_gate_ = 0;
    /// Zero while the gate is open.
    std::uint64_t gate_value_ = 0;
};

} // namespace isomarch::test
