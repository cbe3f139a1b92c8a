#include "compute/vulkan/api.hpp"

namespace isomarch::vk {

Api load_api(PFN_vkGetInstanceProcAddr loader, VkInstance instance, VkPhysicalDevice physical) {
    auto load = [&](const char* name) {
        const PFN_vkVoidFunction function = instance ? loader(instance, name) : nullptr;
        return function ? function : loader(VK_NULL_HANDLE, name);
    };
    const auto load_through = [](void* from, const char* name) {
        return reinterpret_cast<GLADapiproc>((*static_cast<decltype(load)*>(from))(name));
    };
    Api api{};
    // The first round gets the functions by which the second asks the physical device.
    gladLoadVulkanContextUserPtr(&api, VK_NULL_HANDLE, load_through, &load);
    if (physical)
        gladLoadVulkanContextUserPtr(&api, physical, load_through, &load);
    return api;
}

Properties::Properties(const Api& api, VkPhysicalDevice physical)
    : queue_families(
          list_of<VkQueueFamilyProperties>(api.GetPhysicalDeviceQueueFamilyProperties, physical)) {
    api.GetPhysicalDeviceProperties(physical, &basic);
    api.GetPhysicalDeviceMemoryProperties(physical, &memory);
    if (basic.apiVersion < VK_API_VERSION_1_2)
        return;
    since_1_2 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    since_1_1 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                 .pNext = &since_1_2};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    .pNext = &since_1_1};
    api.GetPhysicalDeviceProperties2(physical, &all);
    since_1_1.pNext = nullptr;
}

} // namespace isomarch::vk
