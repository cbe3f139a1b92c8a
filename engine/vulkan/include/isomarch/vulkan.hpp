#pragma once

#include <isomarch/field.hpp>
#include <isomarch/surface.hpp>
#include <isomarch/terrain.hpp>
#include <isomarch/vulkan_device.hpp>
#include <isomarch/world.hpp>

// A context from <isomarch/vulkan_device.hpp> gives the same Field, Surface, Terrain, World and
// primitives as one of OpenGL. These calls stand in for those that speak of OpenGL's objects.

namespace isomarch::vulkan {

/// One level of a host's VK_IMAGE_TYPE_3D image, which has VK_IMAGE_USAGE_SAMPLED_BIT.
struct Image {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
    /// Of that level.
    VkExtent3D extent{};
    /// The one that it is in whenever it is meshed.
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    std::uint32_t mip_level = 0;
};

/// Reads the red channel in place: floats, normalised numbers or integers. The host may change the
/// samples between calls, and keeps the image until the field's last extraction is done.
[[nodiscard]] Field field_from_image(const Context& context, const Image& image,
                                     const TextureOptions& options = {});

/// Where a vertex attribute is. Bind the buffer at `offset`.
struct Attribute {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::uint32_t stride = 0;
    VkFormat format = VK_FORMAT_UNDEFINED;
};

/// All that vkCmdDrawIndexedIndirect needs to draw a list of triangles. The members mean what those
/// of isomarch::MeshBuffers do. A buffer that is replaced stays until the frames that were recorded
/// with it are done.
struct DrawBuffers {
    Attribute position{};
    Attribute normal{};
    /// Of a terrain, per instance. Its commands need the features `drawIndirectFirstInstance` and,
    /// to be drawn in one call, `multiDrawIndirect`.
    Attribute chunk_origin{};

    VkBuffer index_buffer = VK_NULL_HANDLE;
    VkIndexType index_type = VK_INDEX_TYPE_UINT32;

    VkBuffer command_buffer = VK_NULL_HANDLE;
    VkDeviceSize command_offset = 0;
    std::uint32_t command_count = 0;
    std::uint32_t command_stride = 0;

    std::uint64_t generation = 0;

    Attribute color{};
    Attribute value{};
    Attribute material_indices{};
    Attribute material_weights{};
};

/// Ask again after each extraction or update.
[[nodiscard]] DrawBuffers buffers(const Surface& surface);
[[nodiscard]] DrawBuffers buffers(const Terrain& terrain);
[[nodiscard]] DrawBuffers buffers(const World& world);
[[nodiscard]] DrawBuffers culled_buffers(World& world, const Matrix4& world_to_clip);

} // namespace isomarch::vulkan
