// A window, and a Vulkan 1.3 device that draws to it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <GLFW/glfw3.h>

#include <cstdint>
#include <functional>
#include <vector>

/// Throws if the call has failed.
void check(VkResult result);

/// Undoes things when it goes, the last first.
class Cleanup {
public:
    Cleanup() = default;
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup() {
        for (; !steps_.empty(); steps_.pop_back())
            steps_.back()();
    }

    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> steps_;
};

class Device {
public:
    explicit Device(const char* title);

    /// Makes an object with one of the many functions of this form.
    template <typename Info, typename Handle, typename Destroy>
    Handle create(Cleanup& owner,
                  VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                            Handle*),
                  Destroy destroy, const Info& info) const {
        Handle object = VK_NULL_HANDLE;
        check(make(handle, &info, nullptr, &object));
        owner.add([device = handle, object, destroy] { destroy(device, object, nullptr); });
        return object;
    }
    VkDeviceMemory allocate(Cleanup& owner, const VkMemoryRequirements& needs,
                            VkMemoryPropertyFlags flags) const;

    GLFWwindow* window = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    VkDevice handle = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;

private:
    void open_window(const char* title);
    void choose_physical_device();
    void create_device();

    Cleanup cleanup_;
};

/// Waits for the device when it goes, so that what was made before it can go next.
class Idler : Cleanup {
public:
    explicit Idler(const Device& device) {
        add([handle = device.handle] { vkDeviceWaitIdle(handle); });
    }
};

/// Calls one of the functions that first count and then list.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> list_of(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}
