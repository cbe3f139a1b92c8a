#include "tests/engine/bindings/c/calls.hpp"

#include <vulkan/vulkan_core.h>

#include <bit>

namespace isomarch::test {

TEST_CASE("a host of Vulkan makes a device, and records a surface into its commands") {
    OwnedContext other;
    OK(isomarch_context_create(given(isomarch_context_options{.backend = ISOMARCH_BACKEND_VULKAN}),
                               other.place()));
    auto host = sized<isomarch_vulkan_device>();
    OK(isomarch_context_get_vulkan(other, &host));

    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = host.queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
    VkDeviceCreateInfo wishes{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                              .queueCreateInfoCount = 1,
                              .pQueueCreateInfos = &queues};
    Owned<isomarch_vulkan_requirements, isomarch_vulkan_requirements_destroy> requirements;
    OK(isomarch_vulkan_requirements_create(&wishes, requirements.place()));
    VkDevice device = VK_NULL_HANDLE;
    REQUIRE(vkCreateDevice(static_cast<VkPhysicalDevice>(host.physical_device), &wishes, nullptr,
                           &device) == VK_SUCCESS);
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device, host.queue_family, 0, &queue);
    host.device = device;
    host.queue = queue;

    const VkSemaphoreTypeCreateInfo kind{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &kind};
    VkSemaphore timeline = VK_NULL_HANDLE;
    vkCreateSemaphore(device, &semaphore, nullptr, &timeline);
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = host.queue_family};
    VkCommandBufferAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandBufferCount = 1};
    vkCreateCommandPool(device, &pool, nullptr, &allocation.commandPool);
    VkCommandBuffer commands = VK_NULL_HANDLE;
    vkAllocateCommandBuffers(device, &allocation, &commands);
    {
        const Ball ball;
        OwnedContext context;
        OwnedVolume volume;
        Owned<isomarch_field, isomarch_field_destroy> field;
        Owned<isomarch_surface, isomarch_surface_destroy> surface;
        OK(isomarch_context_attach_vulkan(&host, context.place()));
        OK(isomarch_volume_view(&ball.info, ball.samples.data(), volume.place()));
        check_refusal(isomarch_field_from_image(context, given(isomarch_vulkan_image{}), nullptr,
                                                field.place()),
                      ISOMARCH_ERROR_INVALID_ARGUMENT, "image");
        OK(isomarch_field_from_volume(context, volume, field.place()));
        OK(isomarch_surface_create(
            context,
            given(isomarch_surface_options{.vertex_capacity = 4000, .triangle_capacity = 4000}),
            surface.place()));

        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        vkBeginCommandBuffer(commands, &begin);
        const std::uint64_t value = 1;
        OK(isomarch_context_begin_recording(context, commands,
                                            std::bit_cast<std::uint64_t>(timeline), value));
        check_refusal(isomarch_surface_extract(surface, field, nullptr),
                      ISOMARCH_ERROR_INVALID_ARGUMENT, "waits");
        OK(isomarch_surface_extract(
            surface, field, given(isomarch_extract_options{.mode = ISOMARCH_EXTRACT_PER_FRAME})));
        OK(isomarch_context_end_recording(context));
        CHECK(isomarch_context_end_recording(context) == ISOMARCH_ERROR_INVALID_ARGUMENT);
        vkEndCommandBuffer(commands);
        const VkTimelineSemaphoreSubmitInfo values{
            .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
            .signalSemaphoreValueCount = 1,
            .pSignalSemaphoreValues = &value};
        const VkSubmitInfo submission{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                      .pNext = &values,
                                      .commandBufferCount = 1,
                                      .pCommandBuffers = &commands,
                                      .signalSemaphoreCount = 1,
                                      .pSignalSemaphores = &timeline};
        vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE);

        OwnedMesh mesh;
        OK(isomarch_surface_read(surface, mesh.place()));
        CHECK(is_about_a_ball(mesh, 6));
    }
    vkDestroyCommandPool(device, allocation.commandPool, nullptr);
    vkDestroySemaphore(device, timeline, nullptr);
    vkDestroyDevice(device, nullptr);
}

} // namespace isomarch::test
