#include "device.hpp"

#include <isomarch/vulkan_device.hpp>

#include <stdexcept>
#include <string>

void check(VkResult result) {
    if (result < VK_SUCCESS)
        throw std::runtime_error("Vulkan error " + std::to_string(result));
}

Device::Device(const char* title) {
    open_window(title);
    choose_physical_device();
    create_device();
}

void Device::open_window(const char* title) {
    glfwInit();
    cleanup_.add(glfwTerminate);
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(960, 600, title, nullptr, nullptr);
    if (!window)
        throw std::runtime_error("cannot open a window");

    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};
    info.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&info.enabledExtensionCount);
    check(vkCreateInstance(&info, nullptr, &instance));
    cleanup_.add([this] { vkDestroyInstance(instance, nullptr); });
    check(glfwCreateWindowSurface(instance, window, nullptr, &surface));
    cleanup_.add([this] { vkDestroySurfaceKHR(instance, surface, nullptr); });
}

void Device::choose_physical_device() {
    for (VkPhysicalDevice one : list_of<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(one, &properties);
        if (properties.apiVersion < VK_API_VERSION_1_3 ||
            !isomarch::vulkan::what_is_missing(instance, one, vkGetInstanceProcAddr).empty())
            continue;
        const auto families =
            list_of<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, one);
        for (queue_family = 0; queue_family < families.size(); ++queue_family) {
            constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
            VkBool32 presents = VK_FALSE;
            check(vkGetPhysicalDeviceSurfaceSupportKHR(one, queue_family, surface, &presents));
            if (presents == VK_TRUE && (families[queue_family].queueFlags & needed) == needed) {
                physical = one;
                return;
            }
        }
    }
    throw std::runtime_error("no device with Vulkan 1.3 can mesh and draw to the window");
}

void Device::create_device() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo one_queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = queue_family,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    VkPhysicalDeviceVulkan12Features since_1_2{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .timelineSemaphore = VK_TRUE};
    VkPhysicalDeviceVulkan13Features since_1_3{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = &since_1_2,
        .dynamicRendering = VK_TRUE};
    const char* const extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .pNext = &since_1_3,
                            .queueCreateInfoCount = 1,
                            .pQueueCreateInfos = &one_queue,
                            .enabledExtensionCount = 1,
                            .ppEnabledExtensionNames = &extension};
    isomarch::vulkan::Requirements requirements;
    requirements.add_to(info);
    check(vkCreateDevice(physical, &info, nullptr, &handle));
    cleanup_.add([this] { vkDestroyDevice(handle, nullptr); });
    vkGetDeviceQueue(handle, queue_family, 0, &queue);
}

VkDeviceMemory Device::allocate(Cleanup& owner, const VkMemoryRequirements& needs,
                                VkMemoryPropertyFlags flags) const {
    VkPhysicalDeviceMemoryProperties offered{};
    vkGetPhysicalDeviceMemoryProperties(physical, &offered);
    VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                              .allocationSize = needs.size};
    while ((needs.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
           (offered.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        ++info.memoryTypeIndex;
    return create(owner, vkAllocateMemory, vkFreeMemory, info);
}
