#include "compute/base/fail.hpp"
#include "compute/vulkan/device.hpp"

namespace isomarch::vulkan {

Context attach(const DeviceHandles& host) {
    if (!host.instance || !host.physical_device || !host.device || !host.queue || !host.loader)
        fail(ErrorCode::invalid_argument,
             "attaching takes an instance, a physical device, a device, a queue and a loader");
    if (const std::string missing =
            what_is_missing(host.instance, host.physical_device, host.loader);
        !missing.empty())
        fail(ErrorCode::no_device, "{}", missing);

    const vk::Link link(host);
    // A device has only the functions of the extensions that it was created with.
    if (!link.api.GetDeviceProcAddr(host.device, "vkCmdPushDescriptorSetKHR") ||
        !link.api.GetDeviceProcAddr(host.device, "vkWaitSemaphores"))
        fail(ErrorCode::no_device,
             "the instance must be created for Vulkan 1.2, and the device with "
             "vulkan::Requirements");
    const std::vector<VkQueueFamilyProperties>& families = link.properties.queue_families;
    if (host.queue_family >= families.size() ||
        (families[host.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0)
        fail(ErrorCode::invalid_argument, "queue family {} is none that computes",
             host.queue_family);
    return detail::Access::construct<Context>(std::make_shared<vk::Device>(host));
}

DeviceHandles handles(const Context& context) {
    return vk::device_of(context).link.handles;
}

Recording::Recording(Context context, VkCommandBuffer commands, VkSemaphore timeline,
                     std::uint64_t value)
    : context_(std::move(context)) {
    vk::device_of(context_).queue.open_hosts({commands, timeline, value});
}

Recording::~Recording() {
    static_cast<vk::Device&>(gpu::device_of(context_)).queue.close();
}

} // namespace isomarch::vulkan
