#include "pipeline.hpp"

#include "swapchain.hpp"

#include <mesh_frag.h>
#include <mesh_vert.h>

#include <span>

namespace {

VkPipelineLayout create_layout(const Device& device, Cleanup& owner) {
    const VkPushConstantRange constants{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Transforms)};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    return device.create(owner, vkCreatePipelineLayout, vkDestroyPipelineLayout, info);
}

VkPipelineShaderStageCreateInfo create_stage(const Device& device, Cleanup& owner,
                                             VkShaderStageFlagBits stage,
                                             std::span<const std::uint32_t> spirv) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv.size_bytes(),
                                        .pCode = spirv.data()};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = device.create(owner, vkCreateShaderModule, vkDestroyShaderModule, info),
            .pName = "main"};
}

constexpr VkPipelineInputAssemblyStateCreateInfo triangles{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};
constexpr VkPipelineRasterizationStateCreateInfo front_faces{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .cullMode = VK_CULL_MODE_BACK_BIT,
    .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
    .lineWidth = 1};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr VkPipelineDepthStencilStateCreateInfo nearest_wins{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthTestEnable = VK_TRUE,
    .depthWriteEnable = VK_TRUE,
    .depthCompareOp = VK_COMPARE_OP_LESS};
constexpr VkPipelineColorBlendAttachmentState all_channels{.colorWriteMask = 0xF};
constexpr VkPipelineColorBlendStateCreateInfo opaque{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &all_channels};
constexpr std::array set_each_frame{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo any_size{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = set_each_frame.size(),
    .pDynamicStates = set_each_frame.data()};
constexpr VkPipelineRenderingCreateInfo to_window{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
    .colorAttachmentCount = 1,
    .pColorAttachmentFormats = &color_format,
    .depthAttachmentFormat = depth_format};

} // namespace

Pipeline::Pipeline(const Device& device, const std::array<VertexInput, 2>& inputs)
    : layout_(create_layout(device, cleanup_)) {
    const std::array stages{
        create_stage(device, cleanup_, VK_SHADER_STAGE_VERTEX_BIT, mesh_vert),
        create_stage(device, cleanup_, VK_SHADER_STAGE_FRAGMENT_BIT, mesh_frag)};
    std::array<VkVertexInputBindingDescription, 2> bindings{};
    std::array<VkVertexInputAttributeDescription, 2> attributes{};
    for (std::uint32_t index = 0; index < inputs.size(); ++index) {
        bindings[index] = {index, inputs[index].stride, VK_VERTEX_INPUT_RATE_VERTEX};
        attributes[index] = {index, index, inputs[index].format, 0};
    }
    const VkPipelineVertexInputStateCreateInfo vertices{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = bindings.size(),
        .pVertexBindingDescriptions = bindings.data(),
        .vertexAttributeDescriptionCount = attributes.size(),
        .pVertexAttributeDescriptions = attributes.data()};
    const VkGraphicsPipelineCreateInfo info{.sType =
                                                VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &to_window,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &triangles,
                                            .pViewportState = &one_viewport,
                                            .pRasterizationState = &front_faces,
                                            .pMultisampleState = &one_sample,
                                            .pDepthStencilState = &nearest_wins,
                                            .pColorBlendState = &opaque,
                                            .pDynamicState = &any_size,
                                            .layout = layout_};
    check(vkCreateGraphicsPipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &handle_));
    cleanup_.add([this, &device] { vkDestroyPipeline(device.handle, handle_, nullptr); });
}

void Pipeline::bind(VkCommandBuffer commands, const Transforms& transforms) const {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, handle_);
    vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(transforms),
                       &transforms);
}
