#include "compute/vulkan/program.hpp"
#include "compute/vulkan/texture.hpp"

#include <array>
#include <bit>

namespace isomarch::vk {
namespace {

VkSampler nearest_sampler(Device& device) {
    const auto make = [&] {
        const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                       .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                       .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                       .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
        const Api& api = device.link.api;
        return device.create(api.CreateSampler, api.DestroySampler, info, "a sampler");
    };
    return device.shared("nearest sampler", make).get();
}

/// Each dispatch pushes all its descriptors, so the command buffer holds no state between them.
class PushedCommands final : public gpu::Commands {
public:
    explicit PushedCommands(Device& device)
        : Commands(device), device_(device), scope_(device.stream) {}

    void bind_uniform_block(unsigned binding, const gpu::BufferRange& range) override {
        uniform_blocks_.at(binding) = range;
    }

    void bind_counters(const gpu::BufferRange& range) override {
        provide({{counters_block, range}});
    }

    void bind_samples(unsigned unit, const gpu::Texture& texture) override {
        samples_.at(unit) =
            static_cast<const Texture&>(texture).descriptor(nearest_sampler(device_));
    }

    void bind_image(unsigned unit, const gpu::Texture& texture) override {
        images_.at(unit) = static_cast<const Texture&>(texture).descriptor(VK_NULL_HANDLE);
    }

    /// The stream orders transfers and the host's work by itself.
    void barrier(gpu::Use uses) override {
        using enum gpu::Use;
        if (includes(uses, storage | counters | image | sampling | any_of_buffer))
            device_.stream.barrier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
        if (includes(uses, indirect | any_of_buffer))
            device_.stream.barrier(VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT);
    }

    void flush() override { device_.stream.flush(); }

private:
    static constexpr std::size_t units = 4;

    struct Descriptors {
        std::array<VkWriteDescriptorSet, most_descriptors> writes;
        std::array<VkDescriptorBufferInfo, most_descriptors> buffers;
        std::array<VkDescriptorImageInfo, most_descriptors> textures;
    };

    gpu::BufferRange buffer_for(const Program& program, const Resource& resource) const {
        if (resource.kind == Resource::Kind::loose_uniforms)
            return device_.staging.put(program.uniform_bytes());
        if (resource.kind == Resource::Kind::storage_block || program.attached(resource.name))
            return provided(program, resource.name);
        return uniform_blocks_.at(resource.unit);
    }

    VkDescriptorImageInfo texture_for(const Program& program, const Resource& resource) const {
        if (const ShaderResource* const hosts = program.attached(resource.name))
            return {std::bit_cast<VkSampler>(hosts->vulkan_sampler),
                    std::bit_cast<VkImageView>(hosts->vulkan_view),
                    VkImageLayout(hosts->vulkan_layout)};
        if (resource.kind == Resource::Kind::samples)
            return samples_.at(resource.unit);
        // An image that this dispatch does not read must be bound all the same.
        return images_[images_.at(resource.unit).imageView ? resource.unit : 0];
    }

    void describe(const Program& program, Descriptors& all) const {
        for (std::size_t index = 0; const Resource& resource : program.resources()) {
            VkWriteDescriptorSet& write = all.writes.at(index);
            write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstBinding = resource.binding,
                     .descriptorCount = 1,
                     .descriptorType = descriptor_type(resource.kind)};
            if (resource.kind == Resource::Kind::samples ||
                resource.kind == Resource::Kind::image) {
                all.textures[index] = texture_for(program, resource);
                write.pImageInfo = &all.textures[index];
            } else {
                const gpu::BufferRange range = buffer_for(program, resource);
                all.buffers[index] = {buffer_of(range), range.offset, range.size};
                write.pBufferInfo = &all.buffers[index];
            }
            ++index;
        }
    }

    void launch(const gpu::Program& pass, glm::uvec3 groups,
                const gpu::BufferRange& command) override {
        const auto& program = static_cast<const Program&>(pass);
        Descriptors descriptors;
        describe(program, descriptors);

        const Api& api = device_.link.api;
        VkCommandBuffer commands = device_.stream.for_dispatch();
        const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                         .pLabelName = program.name().c_str()};
        if (device_.link.has_labels())
            api.CmdBeginDebugUtilsLabelEXT(commands, &label);
        api.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program.pipeline());
        api.CmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_COMPUTE, program.layout(), 0,
                                    std::uint32_t(program.resources().size()),
                                    descriptors.writes.data());
        if (program.has_push_constants())
            api.CmdPushConstants(commands, program.layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                 std::uint32_t(program.uniform_bytes().size()),
                                 program.uniform_bytes().data());
        if (command.buffer != 0)
            api.CmdDispatchIndirect(commands, buffer_of(command), command.offset);
        else
            api.CmdDispatch(commands, groups.x, groups.y, groups.z);
        if (device_.link.has_labels())
            api.CmdEndDebugUtilsLabelEXT(commands);
    }

    Device& device_;
    Stream::Scope scope_;
    std::array<gpu::BufferRange, units> uniform_blocks_{};
    std::array<VkDescriptorImageInfo, units> samples_{};
    std::array<VkDescriptorImageInfo, units> images_{};
};

} // namespace

std::unique_ptr<gpu::Commands> Device::record() {
    staging.trim();
    return std::make_unique<PushedCommands>(*this);
}

} // namespace isomarch::vk
