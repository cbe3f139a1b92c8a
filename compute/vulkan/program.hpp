#pragma once

#include "compute/vulkan/compiler.hpp"
#include "compute/vulkan/device.hpp"

namespace isomarch::vk {

/// The least that a device can push.
inline constexpr std::size_t most_descriptors = 32;

class Program final : public gpu::Program {
public:
    Program(Device& device, const gpu::ProgramSource& source);

    const std::vector<Resource>& resources() const { return resources_; }
    /// Null if a user's code asks for an image, which nothing can bind.
    VkPipeline pipeline() const { return pipeline_.get(); }
    VkPipelineLayout layout() const { return layout_.get(); }
    /// The uniforms go in one of these two ways.
    std::span<const std::byte> uniform_bytes() const { return uniform_bytes_; }
    bool has_push_constants() const { return has_push_constants_; }

    void store(const gpu::Uniform& uniform, const void* components) const override;
    void load(const gpu::Uniform& uniform, void* components) const override;

private:
    void make_layout(Device& device);
    void make_pipeline(Device& device, std::span<const std::uint32_t> spirv);

    std::vector<Resource> resources_;
    /// Like an OpenGL program's, they are not part of what the program is.
    mutable std::vector<std::byte> uniform_bytes_;
    bool has_push_constants_ = false;
    Object<VkDescriptorSetLayout> set_layout_;
    Object<VkPipelineLayout> layout_;
    Object<VkPipeline> pipeline_;
};

VkDescriptorType descriptor_type(Resource::Kind kind);

} // namespace isomarch::vk
