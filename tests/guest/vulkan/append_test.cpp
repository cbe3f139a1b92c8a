#include "compute/vulkan/compiler.hpp"
#include "tests/guest/vulkan/engine.hpp"
#include "tests/support/catch.hpp"

#include <isomarch/append_buffer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace isomarch::test {
namespace {

struct AppendHost : Engine {
    /// Runs a shader of the host's, with subgroups of one width, on two append buffers.
    void run(VkCommandBuffer commands, std::string_view body, std::uint32_t width,
             const AppendBuffer& source, const AppendBuffer& sink) {
        const std::string text = fmt::format(
            "#version 450\n{}layout(local_size_x = 75) in;\n"
            "ISOMARCH_APPEND_BUFFER(source, uint, 0)\nISOMARCH_APPEND_BUFFER(sink, uint, 1)\n"
            "void main() {{ uint index = ISOMARCH_ITEM_INDEX; {} }}",
            append_glsl(context), body);
        const vk::Compiled compiled = vk::compile_glsl({"host", text});

        std::vector<VkDescriptorSetLayoutBinding> bindings;
        std::vector<VkWriteDescriptorSet> writes;
        const std::array<VkDescriptorBufferInfo, 2> buffers{
            {{vulkan::buffer_of(source.whole()), 0, VK_WHOLE_SIZE},
             {vulkan::buffer_of(sink.whole()), 0, VK_WHOLE_SIZE}}};
        for (const vk::Resource& block : compiled.resources) {
            constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
            bindings.push_back({block.binding, type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
            writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                              .dstBinding = block.binding,
                              .descriptorCount = 1,
                              .descriptorType = type,
                              .pBufferInfo = &buffers[block.name == "sink_block" ? 1 : 0]});
        }
        VkPipelineLayout layout = make_layout(bindings);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                          make_pipeline(compiled.spirv, layout, width));
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(
            device, "vkCmdPushDescriptorSetKHR"))(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout,
                                                  0, std::uint32_t(writes.size()), writes.data());
        vkCmdDispatchIndirect(commands, vulkan::buffer_of(source.dispatch_command()),
                              source.dispatch_command().offset);
    }

    VkPipelineLayout make_layout(std::span<const VkDescriptorSetLayoutBinding> bindings) {
        const VkDescriptorSetLayoutCreateInfo set_info{
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
            .bindingCount = std::uint32_t(bindings.size()),
            .pBindings = bindings.data()};
        VkDescriptorSetLayout set = VK_NULL_HANDLE;
        require_success(vkCreateDescriptorSetLayout(device, &set_info, nullptr, &set));
        const VkPipelineLayoutCreateInfo info{.sType =
                                                  VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .setLayoutCount = 1,
                                              .pSetLayouts = &set};
        VkPipelineLayout layout = VK_NULL_HANDLE;
        require_success(vkCreatePipelineLayout(device, &info, nullptr, &layout));
        at_end([this, set, layout] {
            vkDestroyPipelineLayout(device, layout, nullptr);
            vkDestroyDescriptorSetLayout(device, set, nullptr);
        });
        return layout;
    }

    VkPipeline make_pipeline(std::span<const std::uint32_t> spirv, VkPipelineLayout layout,
                             std::uint32_t width) {
        const VkShaderModuleCreateInfo code{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = spirv.size_bytes(),
                                            .pCode = spirv.data()};
        VkShaderModule shader = VK_NULL_HANDLE;
        require_success(vkCreateShaderModule(device, &code, nullptr, &shader));
        const VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT size{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT,
            .requiredSubgroupSize = width};
        const VkComputePipelineCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .pNext = &size,
                      .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                      .module = shader,
                      .pName = "main"},
            .layout = layout};
        VkPipeline pipeline = VK_NULL_HANDLE;
        require_success(
            vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
        vkDestroyShaderModule(device, shader, nullptr);
        at_end([this, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
        return pipeline;
    }
};

} // namespace

TEST_CASE_METHOD(AppendHost, "items are appended by subgroups, of each width that there is") {
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT widths{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &widths};
    vkGetPhysicalDeviceProperties2(vulkan_host().physical_device, &properties);
    REQUIRE(widths.minSubgroupSize > 0);

    std::vector<std::uint32_t> numbers(1000);
    std::iota(numbers.begin(), numbers.end(), 0U);
    for (std::uint32_t width = widths.minSubgroupSize; width <= widths.maxSubgroupSize;
         width *= 2) {
        fmt::print("Subgroups of {}\n", width);
        AppendBuffer source(context, 4, 1000);
        AppendBuffer sink(context, 4, 1000);
        const MappedBuffer copy = make_buffer(sink.items().size);
        frame([&](VkCommandBuffer commands) {
            source.assign(std::as_bytes(std::span(numbers)));
            source.write_commands({.group_size = 75});
            // Only the subgroup path defines gl_SubgroupSize.
            run(commands,
                "uint item; bool found = source_consume(true, item);"
                "sink_append(found && item % 3u == 1u, item / 3u + 1000u * gl_SubgroupSize);",
                width, source, sink);
            sink.write_commands();
            const VkBufferCopy items{sink.items().offset, 0, sink.items().size};
            vkCmdCopyBuffer(commands, vulkan::buffer_of(sink.items()), copy.buffer, 1, &items);
        });
        CHECK(source.read_counts().items == 0);
        REQUIRE(sink.read_counts().items == 333);
        const auto found = copy.as<std::uint32_t>().first(333);
        std::ranges::sort(found);
        CHECK(std::ranges::equal(found, std::span(numbers).first(333), {},
                                 [&](std::uint32_t item) { return item - 1000 * width; }));
    }
}

} // namespace isomarch::test
