#include "tests/support/vulkan_host.hpp"

#include "tests/support/validation.hpp"
#include "tests/support/vulkan_spy.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace isomarch::test {
namespace {

VkBool32 VKAPI_CALL on_validation(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                  VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                  const VkDebugUtilsMessengerCallbackDataEXT* data,
                                  void* /*user*/) {
    fmt::print(stderr, "Vulkan: {}\n", data->pMessage);
    std::abort(); // An exception cannot pass through the driver; Catch2 names the test.
}

VkInstance create_instance() {
    const bool validates = is_validated();
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validates ? &features : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validates ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = validates ? 2U : 1U,
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    require_success(vkCreateInstance(&info, nullptr, &instance));

    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_validation};
    static VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    require_success(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
        instance, "vkCreateDebugUtilsMessengerEXT"))(instance, &listener, nullptr, &messenger));
    return instance;
}

VkPhysicalDevice best_device(VkInstance instance) {
    std::array<VkPhysicalDevice, 16> all{};
    auto count = std::uint32_t(all.size());
    vkEnumeratePhysicalDevices(instance, &count, all.data());
    return all.at(vulkan::headless_gpus().at(0).api_index);
}

vulkan::DeviceHandles create_host() {
    vulkan::DeviceHandles host{.instance = create_instance(), .loader = spying_loader};
    host.physical_device = best_device(host.instance);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const char* const extension = VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME;
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT widths{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT,
        .subgroupSizeControl = VK_TRUE};
    VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .pNext = &widths,
                            .queueCreateInfoCount = 1,
                            .pQueueCreateInfos = &queue,
                            .enabledExtensionCount = 1,
                            .ppEnabledExtensionNames = &extension};
    vulkan::Requirements requirements;
    requirements.add_to(info);
    require_success(vkCreateDevice(host.physical_device, &info, nullptr, &host.device));
    vkGetDeviceQueue(host.device, 0, 0, &host.queue);
    return host;
}

} // namespace

const vulkan::DeviceHandles& vulkan_host() {
    static const vulkan::DeviceHandles host = create_host();
    return host;
}

void require_success(VkResult result) {
    if (result != VK_SUCCESS)
        throw std::runtime_error(fmt::format("the host meets Vulkan's error {}", int(result)));
}

} // namespace isomarch::test
