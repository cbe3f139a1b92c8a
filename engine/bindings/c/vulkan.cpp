#include "engine/bindings/c/vulkan.hpp"

#include "engine/bindings/c/convert.hpp"

#include <isomarch/vulkan.hpp>

using namespace isomarch;
using namespace isomarch::c;

struct isomarch_vulkan_requirements {
    std::unique_ptr<vulkan::Requirements> object;
};

namespace {

std::uint64_t number_of(VkBuffer buffer) {
    return std::bit_cast<std::uint64_t>(buffer);
}

isomarch_attribute vulkan_attribute(const vulkan::Attribute& attribute) {
    return {number_of(attribute.buffer), attribute.offset, attribute.stride,
            std::uint32_t(attribute.format)};
}

isomarch_buffers buffers_of(const vulkan::DrawBuffers& buffers) {
    return {.generation = buffers.generation,
            .index_buffer = number_of(buffers.index_buffer),
            .command_buffer = number_of(buffers.command_buffer),
            .command_offset = buffers.command_offset,
            .command_count = buffers.command_count,
            .command_stride = buffers.command_stride,
            .position = vulkan_attribute(buffers.position),
            .normal = vulkan_attribute(buffers.normal),
            .color = vulkan_attribute(buffers.color),
            .value = vulkan_attribute(buffers.value),
            .chunk_origin = vulkan_attribute(buffers.chunk_origin),
            .material_indices = vulkan_attribute(buffers.material_indices),
            .material_weights = vulkan_attribute(buffers.material_weights)};
}

} // namespace

isomarch_buffers c::vulkan_buffers(const Surface& surface) {
    return buffers_of(vulkan::buffers(surface));
}

isomarch_buffers c::vulkan_buffers(World& world, const std::optional<Matrix4>& world_to_clip) {
    return buffers_of(world_to_clip ? vulkan::culled_buffers(world, *world_to_clip)
                                    : vulkan::buffers(world));
}

isomarch_status isomarch_context_attach_vulkan(const isomarch_vulkan_device* device,
                                               isomarch_context** context) {
    return create(context, [&] {
        const auto host = read_struct(device, "device");
        return vulkan::attach({static_cast<VkInstance>(host.instance),
                               static_cast<VkPhysicalDevice>(host.physical_device),
                               static_cast<VkDevice>(host.device), static_cast<VkQueue>(host.queue),
                               host.queue_family,
                               reinterpret_cast<PFN_vkGetInstanceProcAddr>(host.loader),
                               std::bit_cast<VkPipelineCache>(host.pipeline_cache)});
    });
}

isomarch_status isomarch_context_get_vulkan(const isomarch_context* context,
                                            isomarch_vulkan_device* device) {
    return guarded([&] {
        const vulkan::DeviceHandles ours = vulkan::handles(context_of(context));
        write_struct(device,
                     {.instance = ours.instance,
                      .physical_device = ours.physical_device,
                      .device = ours.device,
                      .queue = ours.queue,
                      .loader = reinterpret_cast<isomarch_function>(ours.loader),
                      .pipeline_cache = std::bit_cast<std::uint64_t>(ours.pipeline_cache),
                      .queue_family = ours.queue_family},
                     "device");
    });
}

isomarch_status isomarch_vulkan_requirements_create(void* device_create_info,
                                                    isomarch_vulkan_requirements** requirements) {
    return create(requirements, [&] {
        auto ours = std::make_unique<vulkan::Requirements>();
        ours->add_to(
            required(static_cast<VkDeviceCreateInfo*>(device_create_info), "device_create_info"));
        return ours;
    });
}

void isomarch_vulkan_requirements_destroy(isomarch_vulkan_requirements* requirements) {
    delete requirements;
}

isomarch_status isomarch_context_begin_recording(isomarch_context* context, void* command_buffer,
                                                 uint64_t timeline, uint64_t value) {
    return guarded([&] {
        context->recording = std::make_shared<vulkan::Recording>(
            context_of(context), static_cast<VkCommandBuffer>(command_buffer),
            std::bit_cast<VkSemaphore>(timeline), value);
    });
}

isomarch_status isomarch_context_end_recording(isomarch_context* context) {
    return guarded([&] {
        if (!std::exchange(required(context, "context").recording, {}))
            fail(ErrorCode::invalid_argument, "no recording has begun");
    });
}

isomarch_status isomarch_field_from_image(const isomarch_context* context,
                                          const isomarch_vulkan_image* image,
                                          const isomarch_volume_info* info,
                                          isomarch_field** field) {
    return create(field, [&] {
        const auto given = read_struct(image, "image");
        const auto [width, height, depth] = given.extent;
        const vulkan::Image ours{
            std::bit_cast<VkImage>(given.image),
            VkFormat(given.format),
            {width, height, depth},
            VkImageLayout(or_default(given.layout, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL)),
            given.mip_level};
        return vulkan::field_from_image(context_of(context), ours, placement_from(info));
    });
}
