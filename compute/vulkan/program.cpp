#include "compute/vulkan/program.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>
#include <cstring>

namespace isomarch::vk {
namespace {

/// In a uniform block, that is how far apart columns and elements are.
constexpr std::size_t column_stride = 16;

bool is_users_image(const gpu::Uniform& uniform) {
    return uniform.kind == gpu::Uniform::Kind::image && gpu::is_users(uniform.name);
}

void require_bindable(std::string_view program, std::span<const Resource> resources) {
    if (resources.size() > most_descriptors)
        fail(ErrorCode::shader, "{} has {} textures and blocks, ours included, and {} is the most",
             program, resources.size(), most_descriptors);
    for (const Resource& resource : resources)
        if (std::ranges::count(resources, resource.binding, &Resource::binding) > 1 &&
            gpu::is_users(resource.name))
            fail(ErrorCode::shader,
                 "{} does not compile:\nthe binding of {} is taken; give it none", program,
                 resource.name);
}

} // namespace

VkDescriptorType descriptor_type(Resource::Kind kind) {
    switch (kind) {
    case Resource::Kind::storage_block: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case Resource::Kind::samples: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case Resource::Kind::image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    default: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
}

Program::Program(Device& device, const gpu::ProgramSource& source) : gpu::Program(source.name) {
    device.require_not_lost();
    Compiled compiled = compile_glsl(source);
    describe(std::move(compiled.interface));
    resources_ = std::move(compiled.resources);
    uniform_bytes_ = std::move(compiled.uniform_bytes);
    has_push_constants_ = !source.has_user_code && !uniform_bytes_.empty();

    const std::size_t most_bytes = std::min<std::size_t>(
        device.link.properties.basic.limits.maxUniformBufferRange, Staging::most_bytes);
    if (uniform_bytes_.size() > most_bytes)
        fail(ErrorCode::shader, "{} has {} bytes of uniforms, and {} takes {}", name(),
             uniform_bytes_.size(), device.renderer(), most_bytes);
    if (source.has_user_code && std::ranges::any_of(uniforms(), is_users_image))
        return;
    require_bindable(name(), resources_);
    make_layout(device);
    make_pipeline(device, compiled.spirv);
}

void Program::make_layout(Device& device) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(resources_.size());
    for (const Resource& resource : resources_)
        bindings.push_back(
            {resource.binding, descriptor_type(resource.kind), 1, VK_SHADER_STAGE_COMPUTE_BIT});
    const VkDescriptorSetLayoutCreateInfo set{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = std::uint32_t(bindings.size()),
        .pBindings = bindings.data()};
    const Api& api = device.link.api;
    set_layout_ =
        device.create(api.CreateDescriptorSetLayout, api.DestroyDescriptorSetLayout, set, name());

    VkDescriptorSetLayout only_set = set_layout_.get();
    const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                        std::uint32_t(uniform_bytes_.size())};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = &only_set,
                                            .pushConstantRangeCount = has_push_constants_ ? 1U : 0U,
                                            .pPushConstantRanges = &constants};
    layout_ = device.create(api.CreatePipelineLayout, api.DestroyPipelineLayout, layout, name());
}

void Program::make_pipeline(Device& device, std::span<const std::uint32_t> spirv) {
    Link& link = device.link;
    const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv.size_bytes(),
                                        .pCode = spirv.data()};
    const Object<VkShaderModule> shader =
        device.create(link.api.CreateShaderModule, link.api.DestroyShaderModule, code, name());
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader.get(),
                  .pName = "main"},
        .layout = layout()};
    VkPipeline handle = VK_NULL_HANDLE;
    const VkResult result = link.api.CreateComputePipelines(
        link.device, link.handles.pipeline_cache, 1, &info, nullptr, &handle);
    if (result != VK_SUCCESS && result != VK_ERROR_DEVICE_LOST && !means_no_memory(result))
        fail(ErrorCode::shader, "{} does not compile:\nthe driver of {} gives the error {}", name(),
             device.renderer(), int(result));
    link.check(result, name());
    pipeline_ = {device.queue, link.device, handle, link.api.DestroyPipeline};
    link.label(VK_OBJECT_TYPE_PIPELINE, std::bit_cast<std::uint64_t>(handle), name());
}

void Program::store(const gpu::Uniform& uniform, const void* components) const {
    const std::size_t bytes = uniform.rows * sizeof(float);
    for (int column = 0; column < uniform.columns * uniform.length; ++column)
        std::memcpy(&uniform_bytes_[uniform.place + column * column_stride],
                    static_cast<const std::byte*>(components) + column * bytes, bytes);
}

void Program::load(const gpu::Uniform& uniform, void* components) const {
    const std::size_t bytes = uniform.rows * sizeof(float);
    for (int column = 0; column < uniform.columns * uniform.length; ++column)
        std::memcpy(static_cast<std::byte*>(components) + column * bytes,
                    &uniform_bytes_[uniform.place + column * column_stride], bytes);
}

std::unique_ptr<gpu::Program> Device::compile(const gpu::ProgramSource& source) {
    return std::make_unique<Program>(*this, source);
}

} // namespace isomarch::vk
