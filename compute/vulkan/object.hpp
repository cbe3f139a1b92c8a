#pragma once

#include "compute/vulkan/queue.hpp"

#include <type_traits>
#include <utility>

namespace isomarch::vk {

/// Owns one Vulkan object, which is destroyed only when the GPU is done with it.
template <typename Handle>
class Object {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Object() = default;
    Object(Queue& queue, VkDevice device, Handle handle, Destroy destroy)
        : queue_(&queue), device_(device), handle_(handle), destroy_(destroy) {}
    Object(Object&& other) noexcept { swap(other); }

    Object& operator=(Object other) noexcept {
        swap(other);
        return *this;
    }

    ~Object() {
        if (handle_)
            queue_->after_use([device = device_, handle = handle_,
                               destroy = destroy_] { destroy(device, handle, nullptr); },
                              std::is_same_v<Handle, VkBuffer>);
    }

    Handle get() const { return handle_; }

private:
    void swap(Object& other) noexcept {
        std::swap(queue_, other.queue_);
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    Queue* queue_ = nullptr;
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

} // namespace isomarch::vk
