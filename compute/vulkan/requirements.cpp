#include "compute/base/formatted.hpp"
#include "compute/vulkan/api.hpp"

#include <isomarch/vulkan_device.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace isomarch::vulkan {
namespace {

/// Every device that has one of these has its feature too, and Vulkan 1.2 has timeline semaphores.
constexpr std::array<const char*, 2> needed_extensions{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                                       VK_EXT_IMAGE_ROBUSTNESS_EXTENSION_NAME};

/// Sets a feature if the chain has a struct of this type.
template <typename Features>
bool set_in_chain(const VkDeviceCreateInfo& info, VkStructureType type,
                  VkBool32 Features::* feature) {
    for (auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(info.pNext));
         link != nullptr; link = link->pNext)
        if (link->sType == type) {
            reinterpret_cast<Features*>(link)->*feature = VK_TRUE;
            return true;
        }
    return false;
}

template <typename Features>
void set_or_add(VkDeviceCreateInfo& info, Features& spare, VkStructureType type,
                VkBool32 Features::* feature) {
    if (set_in_chain(info, type, feature))
        return;
    spare = {.sType = type, .pNext = const_cast<void*>(info.pNext)};
    spare.*feature = VK_TRUE;
    info.pNext = &spare;
}

/// VkPhysicalDeviceVulkan14Features, which older headers lack.
struct Features14 {
    static constexpr auto type = VkStructureType(55);

    VkBaseOutStructure head;
    std::array<VkBool32, 20> others;
    VkBool32 push_descriptor;
};

struct Limit {
    const char* name;
    std::uint32_t offered;
    std::uint32_t needed;
};

} // namespace

void Requirements::add_to(VkDeviceCreateInfo& info) {
    std::vector all(info.ppEnabledExtensionNames,
                    info.ppEnabledExtensionNames + info.enabledExtensionCount);
    for (const std::string_view name : needed_extensions)
        if (std::ranges::find(all, name) == all.end())
            all.push_back(name.data());
    extensions_ = std::move(all);
    info.ppEnabledExtensionNames = extensions_.data();
    info.enabledExtensionCount = std::uint32_t(extensions_.size());

    set_in_chain(info, Features14::type, &Features14::push_descriptor);
    // A chain may not have both a version's struct and that of one of its features.
    if (!set_in_chain(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                      &VkPhysicalDeviceVulkan12Features::timelineSemaphore))
        set_or_add(info, timelines_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES,
                   &VkPhysicalDeviceTimelineSemaphoreFeatures::timelineSemaphore);
    if (!set_in_chain(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                      &VkPhysicalDeviceVulkan13Features::robustImageAccess))
        set_or_add(info, images_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_ROBUSTNESS_FEATURES,
                   &VkPhysicalDeviceImageRobustnessFeatures::robustImageAccess);
}

std::string what_is_missing(VkInstance instance, VkPhysicalDevice physical_device,
                            PFN_vkGetInstanceProcAddr loader) {
    const vk::Api api = vk::load_api(loader, instance, VK_NULL_HANDLE);
    VkPhysicalDeviceProperties device{};
    api.GetPhysicalDeviceProperties(physical_device, &device);
    const std::string_view name = device.deviceName;
    if (device.apiVersion < VK_API_VERSION_1_2 || !api.GetPhysicalDeviceProperties2)
        return formatted("{} lacks Vulkan 1.2", name);

    const auto offered = vk::list_of<VkExtensionProperties>(api.EnumerateDeviceExtensionProperties,
                                                            physical_device, nullptr);
    for (const std::string_view extension : needed_extensions)
        if (std::ranges::find(offered, extension, &VkExtensionProperties::extensionName) ==
            offered.end())
            return formatted("{} lacks {}", name, extension);

    // Vulkan guarantees less than OpenGL 4.5 does.
    const VkPhysicalDeviceLimits& limits = device.limits;
    for (const Limit& limit :
         {Limit{"maxPerStageDescriptorStorageBuffers", limits.maxPerStageDescriptorStorageBuffers,
                8},
          Limit{"maxComputeWorkGroupInvocations", limits.maxComputeWorkGroupInvocations, 384},
          Limit{"maxComputeWorkGroupSize", limits.maxComputeWorkGroupSize[0], 384},
          Limit{"maxComputeSharedMemorySize", limits.maxComputeSharedMemorySize, 32768}})
        if (limit.offered < limit.needed)
            return formatted("{} has a {} of {}, and {} is needed", name, limit.name, limit.offered,
                             limit.needed);
    return {};
}

} // namespace isomarch::vulkan
