// The Vulkan back end. What needs a host's own objects is only compiled.
#include "order.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/vulkan.hpp>
#include <isomarch/vulkan_device.hpp>

#include <set>

namespace compat {
namespace {

template <typename A, typename B>
constexpr bool same = std::is_same_v<A, B>;

static_assert(
    std::is_constructible_v<vulkan::Recording, Context, VkCommandBuffer, VkSemaphore, uint64_t>);
static_assert(requires(const Context gpu, const vulkan::Image image, World world, const World fixed,
                       const Terrain terrain) {
    requires same<decltype(vulkan::field_from_image(gpu, image)), Field>;
    requires same<decltype(vulkan::field_from_image(gpu, image, TextureOptions{})), Field>;
    requires same<decltype(vulkan::buffers(terrain)), vulkan::DrawBuffers>;
    requires same<decltype(vulkan::buffers(fixed)), vulkan::DrawBuffers>;
    requires same<decltype(vulkan::culled_buffers(world, Matrix4{})), vulkan::DrawBuffers>;
});

void members() {
    const vulkan::DeviceHandles h;
    CHECK(starts_with(h, h.instance, h.physical_device, h.device, h.queue, h.queue_family, h.loader,
                      h.pipeline_cache));
    CHECK(h.queue_family == 0 && h.pipeline_cache == VK_NULL_HANDLE);
    const vulkan::Image i;
    CHECK(starts_with(i, i.image, i.format, i.extent, i.layout, i.mip_level));
    CHECK(i.layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL && i.mip_level == 0);
    const vulkan::Attribute a;
    CHECK(starts_with(a, a.buffer, a.offset, a.stride, a.format) && a.buffer == VK_NULL_HANDLE);
    const vulkan::DrawBuffers b;
    CHECK(starts_with(b, b.position, b.normal, b.chunk_origin, b.index_buffer, b.index_type,
                      b.command_buffer, b.command_offset, b.command_count, b.command_stride,
                      b.generation, b.color, b.value, b.material_indices, b.material_weights));

    const ShaderResource map = vulkan::texture("map", VkImageView{}, VkSampler{});
    CHECK(map.name == vulkan::texture("map", {}, {}, VK_IMAGE_LAYOUT_GENERAL).name);
}

void requirements() {
    const char* const own = "VK_KHR_swapchain";
    VkDeviceCreateInfo info{};
    info.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &own;
    vulkan::Requirements needs;
    needs.add_to(info);
    const std::set<std::string> names(info.ppEnabledExtensionNames,
                                      info.ppEnabledExtensionNames + info.enabledExtensionCount);
    CHECK(names.contains(own) && names.contains("VK_KHR_push_descriptor") && info.pNext != nullptr);
}

void meshing() {
    const GpuInfo choice = vulkan::headless_gpus().at(0);
    CHECK(choice.backend == Backend::vulkan);
    CHECK(vulkan::headless_on(choice).renderer() == choice.name);
    const Context owner = vulkan::headless();
    const vulkan::DeviceHandles host = vulkan::handles(owner);
    CHECK(vulkan::what_is_missing(host.instance, host.physical_device, host.loader).empty());
    const Context gpu = vulkan::attach(host);
    CHECK(gpu.backend() == Backend::vulkan && vulkan::handles(gpu).device == host.device);

    const Volume volume = block(4);
    AppendBuffer samples(gpu, 4, 512);
    samples.assign(volume.bytes());
    const BufferSlice items = samples.items();
    VkBuffer buffer = vulkan::buffer_of(samples.whole());
    CHECK(buffer != VK_NULL_HANDLE && vulkan::buffer_of(items) == buffer);
    const Field field =
        Field::from_buffer(gpu, vulkan::slice(buffer, items.offset, items.size), volume.info());
    Surface surface(gpu);
    CHECK(surface.extract(field, {.level = 0.5}).vertices == 96);
    CHECK(surface.read().triangles.size() == 188);

    const vulkan::DrawBuffers drawn = vulkan::buffers(surface);
    for (const vulkan::Attribute& each : {drawn.position, drawn.normal})
        CHECK(each.buffer != VK_NULL_HANDLE && each.stride > 0 &&
              each.format != VK_FORMAT_UNDEFINED);
    CHECK(drawn.index_buffer != VK_NULL_HANDLE && drawn.command_buffer != VK_NULL_HANDLE);
    CHECK(drawn.command_count == 1 && drawn.generation != 0);
    CHECK(drawn.color.buffer == VK_NULL_HANDLE && drawn.chunk_origin.buffer == VK_NULL_HANDLE);
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::members, compat::requirements, compat::meshing});
}
