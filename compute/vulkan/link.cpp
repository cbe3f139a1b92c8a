#include "compute/vulkan/link.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>

namespace isomarch::vk {

Link::Link(const vulkan::DeviceHandles& given)
    : handles(given), device(given.device),
      api(load_api(given.loader, given.instance, given.physical_device)),
      properties(api, given.physical_device) {}

void Link::check(VkResult result, std::string_view what) {
    if (result >= VK_SUCCESS)
        return;
    const std::string_view name = properties.basic.deviceName;
    if (result == VK_ERROR_DEVICE_LOST)
        note_loss();
    require_not_lost();
    if (means_no_memory(result))
        fail(ErrorCode::too_large, "{} has no memory for {}", name, what);
    fail(ErrorCode::no_device, "{} fails to make {}, with Vulkan's error {}", name, what,
         int(result));
}

void Link::require_not_lost() const {
    if (loss_)
        fail(ErrorCode::device_lost, "the Vulkan device on {} was lost with all its objects{}",
             std::string_view(properties.basic.deviceName), *loss_);
}

void Link::label(VkObjectType type, std::uint64_t object, std::string_view text) const {
    if (!has_labels())
        return;
    const std::string name = "isomarch " + std::string(text);
    const VkDebugUtilsObjectNameInfoEXT info{.sType =
                                                 VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = object,
                                             .pObjectName = name.c_str()};
    api.SetDebugUtilsObjectNameEXT(device, &info);
}

bool means_no_memory(VkResult result) {
    return result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY ||
           result == VK_ERROR_TOO_MANY_OBJECTS || result == VK_ERROR_MEMORY_MAP_FAILED;
}

GpuInfo info_of(const Properties& properties, int index) {
    const std::uint32_t version = properties.basic.apiVersion;
    GpuInfo info{Backend::vulkan, index, properties.basic.deviceName,
                 formatted("{}.{}.{} {}", VK_API_VERSION_MAJOR(version),
                           VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version),
                           std::string_view(properties.since_1_2.driverInfo)),
                 properties.basic.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    std::ranges::copy(properties.since_1_1.deviceUUID, info.uuid.begin());
    return info;
}

} // namespace isomarch::vk
