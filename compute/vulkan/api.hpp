#pragma once

// This stands in for Vulkan's own header, so it must come before <isomarch/vulkan_device.hpp>.
#include <glad/vulkan.h>

#include <cstdint>
#include <vector>

namespace isomarch::vk {

using Api = GladVulkanContext;

/// As many functions as there are for these handles, either of which may be null.
Api load_api(PFN_vkGetInstanceProcAddr loader, VkInstance instance, VkPhysicalDevice physical);

/// Calls one of the functions that first count and then list.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> list_of(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

/// All that we ask a physical device about.
struct Properties {
    Properties(const Api& api, VkPhysicalDevice physical);

    VkPhysicalDeviceProperties basic{};
    /// Zero below Vulkan 1.2.
    VkPhysicalDeviceVulkan11Properties since_1_1{};
    VkPhysicalDeviceVulkan12Properties since_1_2{};
    VkPhysicalDeviceMemoryProperties memory{};
    std::vector<VkQueueFamilyProperties> queue_families;
};

} // namespace isomarch::vk
