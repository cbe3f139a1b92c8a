#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"
#include "compute/gpu/driver_room.hpp"
#include "compute/vulkan/device.hpp"

#include <algorithm>

namespace isomarch::vulkan {
namespace {

/// NVIDIA gives work groups more shared memory between them on a queue that cannot draw.
std::uint32_t best_family(const std::vector<VkQueueFamilyProperties>& families) {
    const auto merit = [](const VkQueueFamilyProperties& family) {
        return std::tuple((family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0,
                          family.timestampValidBits > 0,
                          (family.queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0);
    };
    return std::uint32_t(std::ranges::max_element(families, {}, merit) - families.begin());
}

/// An instance, and in time a device, that we own.
class Headless {
public:
    /// If there is no Vulkan, it has no devices.
    Headless() {
        own_.loader = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
            platform::driver_function(platform::Driver::vulkan, "vkGetInstanceProcAddr"));
        if (!own_.loader)
            return;
        api_ = vk::load_api(own_.loader, VK_NULL_HANDLE, VK_NULL_HANDLE);
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .pEngineName = "Isomarch",
                                            .apiVersion = VK_API_VERSION_1_2};
        const char* const labels = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application,
                                        .enabledExtensionCount =
                                            api_.EXT_debug_utils != 0 ? 1U : 0U,
                                        .ppEnabledExtensionNames = &labels};
        VkInstance instance = VK_NULL_HANDLE;
        if (api_.CreateInstance(&info, nullptr, &instance) != VK_SUCCESS)
            return;
        own_.instance = instance;
        api_ = vk::load_api(own_.loader, instance, VK_NULL_HANDLE);
        physical_ = vk::list_of<VkPhysicalDevice>(api_.EnumeratePhysicalDevices, instance);
    }

    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    ~Headless() {
        if (own_.device)
            api_.DestroyDevice(own_.device, nullptr);
        if (own_.instance)
            api_.DestroyInstance(own_.instance, nullptr);
    }

    std::vector<GpuInfo> usable() const {
        std::vector<GpuInfo> gpus;
        for (const VkPhysicalDeviceType type :
             {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
              VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
              VK_PHYSICAL_DEVICE_TYPE_CPU})
            for (int index = 0; index < std::ssize(physical_); ++index)
                if (const vk::Properties found(api_, physical_[index]);
                    found.basic.deviceType == type && missing_on(index).empty())
                    gpus.push_back(vk::info_of(found, index));
        return gpus;
    }

    std::string why_none() const {
        if (!physical_.empty())
            return missing_on(0);
        gpu::require_room_for_software("Vulkan");
        return formatted("{}; install a graphics driver, or Mesa's (on Debian, libvulkan1 and "
                         "mesa-vulkan-drivers)",
                         own_.loader ? "no driver offers it" : "its loader is missing");
    }

    const DeviceHandles& create_device(int index) {
        own_.physical_device = physical_[index];
        const vk::Properties found(api_, own_.physical_device);
        if (found.basic.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            gpu::require_room_for_software("Vulkan");
        own_.queue_family = best_family(found.queue_families);

        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = own_.queue_family,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
        VkPhysicalDeviceFeatures offered{};
        api_.GetPhysicalDeviceFeatures(own_.physical_device, &offered);
        const VkPhysicalDeviceFeatures for_users_code{.shaderFloat64 = offered.shaderFloat64,
                                                      .shaderInt64 = offered.shaderInt64};
        const char* const exports = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
        const bool can_export =
            vk::load_api(own_.loader, own_.instance, own_.physical_device).KHR_external_memory_fd !=
            0;
        VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = can_export ? 1U : 0U,
                                .ppEnabledExtensionNames = &exports,
                                .pEnabledFeatures = &for_users_code};
        Requirements requirements;
        requirements.add_to(info);
        VkDevice device = VK_NULL_HANDLE;
        if (const VkResult result =
                api_.CreateDevice(own_.physical_device, &info, nullptr, &device);
            result != VK_SUCCESS)
            fail(ErrorCode::no_device, "{} cannot be started, with Vulkan's error {}",
                 std::string_view(found.basic.deviceName), int(result));
        own_.device = device;
        api_.GetDeviceQueue(device, own_.queue_family, 0, &own_.queue);
        return own_;
    }

private:
    std::string missing_on(int index) const {
        return what_is_missing(own_.instance, physical_[index], own_.loader);
    }

    DeviceHandles own_;
    vk::Api api_{};
    std::vector<VkPhysicalDevice> physical_;
};

Context start(const std::shared_ptr<Headless>& owner, int index) {
    return detail::Access::construct<Context>(
        std::make_shared<vk::Device>(owner->create_device(index), owner, index));
}

} // namespace

Context headless() {
    const auto owner = std::make_shared<Headless>();
    const std::vector<GpuInfo> gpus = owner->usable();
    if (gpus.empty())
        fail(ErrorCode::no_device, "Vulkan 1.2 is needed, but {}", owner->why_none());
    return start(owner, gpus.front().api_index);
}

Context headless_on(const GpuInfo& choice) {
    const auto owner = std::make_shared<Headless>();
    if (choice.backend != Backend::vulkan ||
        std::ranges::count(owner->usable(), choice.api_index, &GpuInfo::api_index) == 0)
        fail(ErrorCode::no_device, "device {} of {} is none that offers Vulkan 1.2",
             choice.api_index, name(choice.backend));
    return start(owner, choice.api_index);
}

std::vector<GpuInfo> headless_gpus() {
    return Headless().usable();
}

} // namespace isomarch::vulkan
