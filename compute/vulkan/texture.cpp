#include "compute/vulkan/texture.hpp"

#include "compute/base/fail.hpp"
#include "compute/vulkan/device.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace isomarch::vk {
namespace {

using gpu::Texel;

struct IntegerFormats {
    Texel texel;
    /// The first has one channel.
    std::vector<VkFormat> formats;
};

std::vector<IntegerFormats> integer_formats() {
    return {{Texel::uint8,
             {VK_FORMAT_R8_UINT, VK_FORMAT_R8G8_UINT, VK_FORMAT_R8G8B8_UINT, VK_FORMAT_B8G8R8_UINT,
              VK_FORMAT_R8G8B8A8_UINT, VK_FORMAT_B8G8R8A8_UINT, VK_FORMAT_A8B8G8R8_UINT_PACK32}},
            {Texel::int8,
             {VK_FORMAT_R8_SINT, VK_FORMAT_R8G8_SINT, VK_FORMAT_R8G8B8_SINT, VK_FORMAT_B8G8R8_SINT,
              VK_FORMAT_R8G8B8A8_SINT, VK_FORMAT_B8G8R8A8_SINT, VK_FORMAT_A8B8G8R8_SINT_PACK32}},
            {Texel::uint16,
             {VK_FORMAT_R16_UINT, VK_FORMAT_R16G16_UINT, VK_FORMAT_R16G16B16_UINT,
              VK_FORMAT_R16G16B16A16_UINT, VK_FORMAT_A2R10G10B10_UINT_PACK32,
              VK_FORMAT_A2B10G10R10_UINT_PACK32}},
            {Texel::int16,
             {VK_FORMAT_R16_SINT, VK_FORMAT_R16G16_SINT, VK_FORMAT_R16G16B16_SINT,
              VK_FORMAT_R16G16B16A16_SINT, VK_FORMAT_A2R10G10B10_SINT_PACK32,
              VK_FORMAT_A2B10G10R10_SINT_PACK32}},
            {Texel::uint32,
             {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32_UINT,
              VK_FORMAT_R32G32B32A32_UINT}},
            {Texel::int32,
             {VK_FORMAT_R32_SINT, VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32B32_SINT,
              VK_FORMAT_R32G32B32A32_SINT}}};
}

VkFormat format_of(Texel texel) {
    for (const IntegerFormats& known : integer_formats())
        if (known.texel == texel)
            return known.formats.front();
    return VK_FORMAT_R16_SFLOAT;
}

Texel texel_of(const Link& link, VkFormat format) {
    VkFormatProperties support{};
    link.api.GetPhysicalDeviceFormatProperties(link.handles.physical_device, format, &support);
    const bool is_wide = format >= VK_FORMAT_R64_UINT && format <= VK_FORMAT_R64G64B64A64_SFLOAT;
    const bool is_depth = format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
    if (is_wide || is_depth ||
        (support.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) == 0)
        fail(ErrorCode::unsupported,
             "an image must have a red channel of up to 32 bits that can be sampled, unlike the "
             "format {}",
             int(format));
    for (const IntegerFormats& known : integer_formats())
        if (std::ranges::count(known.formats, format) > 0)
            return known.texel;
    return Texel::float32;
}

constexpr VkImageLayout for_reading = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout for_writing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

VkImageSubresourceRange layer_range(int first, int count) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, std::uint32_t(first), std::uint32_t(count)};
}

VkImageSubresourceLayers layers(int first, int count) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, std::uint32_t(first), std::uint32_t(count)};
}

VkExtent3D layer_extent(glm::ivec3 size) {
    return {std::uint32_t(size.x), std::uint32_t(size.y), 1};
}

VkBufferImageCopy box_copy(const gpu::BufferRange& bytes, glm::ivec3 origin, glm::ivec3 size) {
    return {.bufferOffset = bytes.offset,
            .imageSubresource = layers(origin.z, size.z),
            .imageOffset = {origin.x, origin.y, 0},
            .imageExtent = layer_extent(size)};
}

} // namespace

/// Has some layers in a layout for transfers. The general one would do, but draws a warning from a
/// host's validation layer.
class Texture::Transferring {
public:
    Transferring(const Texture& texture, int first, int count, VkImageLayout layout)
        : texture_(texture), commands_(texture.device_.stream.commands()),
          range_(layer_range(first, count)), layout_(layout) {
        texture.change_layout(commands_, range_, texture.layout_, layout);
    }
    Transferring(const Transferring&) = delete;
    Transferring& operator=(const Transferring&) = delete;
    ~Transferring() { texture_.change_layout(commands_, range_, layout_, texture_.layout_); }

private:
    const Texture& texture_;
    VkCommandBuffer commands_;
    VkImageSubresourceRange range_;
    VkImageLayout layout_;
};

Texture::Texture(Device& device, std::string_view label, glm::ivec3 size, Texel texel)
    : gpu::Texture({size, texel}), device_(device) {
    Link& link = device.link;
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format_of(texel),
        .extent = layer_extent(size),
        .mipLevels = 1,
        .arrayLayers = std::uint32_t(size.z),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (texel == gpu::float_bits ? VkImageUsageFlags{VK_IMAGE_USAGE_STORAGE_BIT} : 0)};
    VkImageFormatProperties most{};
    link.api.GetPhysicalDeviceImageFormatProperties(link.handles.physical_device, info.format,
                                                    info.imageType, info.tiling, info.usage, 0,
                                                    &most);
    if (size_of(texel) * size.x * size.y * size.z >= most.maxResourceSize)
        gpu::fail_for_memory(device, size, label);
    own_ = device.create(link.api.CreateImage, link.api.DestroyImage, info, label);
    link.label(VK_OBJECT_TYPE_IMAGE, std::bit_cast<std::uint64_t>(own_.get()), label);

    VkMemoryRequirements needs{};
    link.api.GetImageMemoryRequirements(link.device, own_.get(), &needs);
    std::optional<Allocation> memory = device.allocator.allocate(needs, Heap::images);
    if (!memory)
        gpu::fail_for_memory(device, size, label);
    memory_ = std::move(*memory);
    link.check(link.api.BindImageMemory(link.device, own_.get(), memory_.memory, memory_.offset),
               label);

    make_view(own_.get(), info.format, layer_range(0, size.z));
    const Stream::Scope scope(device.stream);
    change_layout(device.stream.commands(), layer_range(0, size.z), VK_IMAGE_LAYOUT_UNDEFINED,
                  layout_);
}

Texture::Texture(Device& device, VkImage hosts, VkFormat format, glm::ivec3 size,
                 std::uint32_t level, VkImageLayout layout)
    : gpu::Texture({size, texel_of(device.link, format), true}), device_(device), layout_(layout) {
    make_view(hosts, format, {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, 1});
}

void Texture::make_view(VkImage image, VkFormat format, const VkImageSubresourceRange& range) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = shape().is_hosts ? VK_IMAGE_VIEW_TYPE_3D
                                                                  : VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                     .format = format,
                                     .subresourceRange = range};
    const Api& api = device_.link.api;
    view_ = device_.create(api.CreateImageView, api.DestroyImageView, info, "an image's view");
}

void Texture::change_layout(VkCommandBuffer commands, const VkImageSubresourceRange& range,
                            VkImageLayout from, VkImageLayout to) const {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask =
                                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = own_.get(),
                                       .subresourceRange = range};
    constexpr VkPipelineStageFlags ours =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    device_.link.api.CmdPipelineBarrier(commands, ours, ours, 0, 0, nullptr, 0, nullptr, 1,
                                        &barrier);
}

void Texture::write(glm::ivec3 origin, glm::ivec3 size, const void* texels) const {
    const Stream::Scope scope(device_.stream);
    const std::size_t row_bytes = size_of(shape().texel) * size.x;
    const int rows = int(Staging::most_bytes / row_bytes);
    const glm::ivec3 most(size.x, rows, std::max(rows / size.y, 1));
    const auto* next = static_cast<const std::byte*>(texels);
    for (glm::ivec3 first(0); first.z < size.z; first.z += most.z)
        for (first.y = 0; first.y < size.y; first.y += most.y) {
            // The GPU takes the pieces as they come, so a large upload needs few blocks.
            if (next != texels)
                device_.stream.flush();
            const glm::ivec3 piece = glm::min(most, size - first);
            const gpu::BufferRange staged =
                device_.staging.put({next, row_bytes * piece.y * piece.z});
            next += staged.size;
            const VkBufferImageCopy box = box_copy(staged, origin + first, piece);
            const Transferring writing(*this, origin.z + first.z, piece.z, for_writing);
            device_.link.api.CmdCopyBufferToImage(device_.stream.for_transfer(), buffer_of(staged),
                                                  own_.get(), for_writing, 1, &box);
        }
}

void Texture::copy_from(const gpu::Texture& source) const {
    const Stream::Scope scope(device_.stream);
    const glm::ivec3 size = source.shape().size;
    const VkImageCopy box{.srcSubresource = layers(0, size.z),
                          .dstSubresource = layers(0, size.z),
                          .extent = layer_extent(size)};
    const auto& other = static_cast<const Texture&>(source);
    const Transferring reading(other, 0, size.z, for_reading);
    const Transferring writing(*this, 0, size.z, for_writing);
    device_.link.api.CmdCopyImage(device_.stream.for_transfer(), other.own_.get(), for_reading,
                                  own_.get(), for_writing, 1, &box);
}

void Texture::copy_to(const gpu::BufferRange& destination, glm::ivec3 size) const {
    const Stream::Scope scope(device_.stream);
    const VkBufferImageCopy box = box_copy(destination, glm::ivec3(0), size);
    const Transferring reading(*this, 0, size.z, for_reading);
    device_.link.api.CmdCopyImageToBuffer(device_.stream.for_transfer(), own_.get(), for_reading,
                                          buffer_of(destination), 1, &box);
}

void Device::require_suits(const ShaderResource& texture, const gpu::Uniform& sampler) const {
    if (texture.vulkan_view == 0 || texture.vulkan_sampler == 0 ||
        texture.vulkan_layout == VK_IMAGE_LAYOUT_UNDEFINED)
        fail(ErrorCode::invalid_argument,
             "{} is a sampler, and takes an image view, a sampler and a layout", sampler.name);
}

std::unique_ptr<gpu::Texture> Device::allocate(std::string_view label, glm::ivec3 size,
                                               Texel texel) {
    return std::make_unique<Texture>(*this, label, size, texel);
}

} // namespace isomarch::vk
