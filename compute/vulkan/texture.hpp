#pragma once

#include "compute/vulkan/memory.hpp"
#include "compute/vulkan/object.hpp"

namespace isomarch::vk {

class Device;

class Texture final : public gpu::Texture {
public:
    /// It is in the general layout, except during a transfer.
    Texture(Device& device, std::string_view label, glm::ivec3 size, gpu::Texel texel);
    /// Refers to one level, of this size, of a host's 3-D image. Throws if its format cannot serve.
    Texture(Device& device, VkImage hosts, VkFormat format, glm::ivec3 size, std::uint32_t level,
            VkImageLayout layout);

    VkDescriptorImageInfo descriptor(VkSampler sampler) const {
        return {sampler, view_.get(), layout_};
    }

    void write(glm::ivec3 origin, glm::ivec3 size, const void* texels) const override;
    void copy_from(const gpu::Texture& source) const override;
    void copy_to(const gpu::BufferRange& destination, glm::ivec3 size) const override;

private:
    class Transferring;

    void change_layout(VkCommandBuffer commands, const VkImageSubresourceRange& range,
                       VkImageLayout from, VkImageLayout to) const;
    void make_view(VkImage image, VkFormat format, const VkImageSubresourceRange& range);

    Device& device_;
    Allocation memory_;
    Object<VkImage> own_;
    Object<VkImageView> view_;
    VkImageLayout layout_ = VK_IMAGE_LAYOUT_GENERAL;
};

} // namespace isomarch::vk
