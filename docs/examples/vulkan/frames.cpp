#include "frames.hpp"

#include <fstream>

Frames::Frames(const Device& device)
    : device_(device), timeline_(create_semaphore(device, cleanup_, VK_SEMAPHORE_TYPE_TIMELINE)) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                       .queueFamilyIndex = device.queue_family};
    const VkCommandBufferAllocateInfo buffers{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = device.create(cleanup_, vkCreateCommandPool, vkDestroyCommandPool, pool),
        .commandBufferCount = in_flight};
    check(vkAllocateCommandBuffers(device.handle, &buffers, commands_.data()));
    for (VkSemaphore& semaphore : acquired_)
        semaphore = create_semaphore(device, cleanup_, VK_SEMAPHORE_TYPE_BINARY);
}

bool Frames::begin() {
    if (++number_ > in_flight)
        wait_for(number_ - in_flight);
    do {
        glfwPollEvents();
        if (glfwWindowShouldClose(device_.window) == GLFW_TRUE)
            return false;
    } while (!acquire_image());

    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands(), &info));
    return true;
}

bool Frames::acquire_image() {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(device_.window, &width, &height);
    if (width == 0 || height == 0) { // Minimised.
        glfwWaitEvents();
        return false;
    }
    const VkExtent2D wanted{std::uint32_t(width), std::uint32_t(height)};
    VkResult result = VK_ERROR_OUT_OF_DATE_KHR;
    if (swapchain_ && size().width == wanted.width && size().height == wanted.height)
        result = vkAcquireNextImageKHR(device_.handle, swapchain_->handle, UINT64_MAX,
                                       acquired_[number_ % in_flight], VK_NULL_HANDLE, &image_);
    if (result != VK_ERROR_OUT_OF_DATE_KHR) {
        check(result);
        return true;
    }
    check(vkDeviceWaitIdle(device_.handle));
    swapchain_.reset(); // A window has one at a time.
    swapchain_ = std::make_unique<Swapchain>(device_, wanted);
    return false;
}

void Frames::begin_drawing() const {
    const auto cleared = [this](const Attachment& target, VkImageLayout layout,
                                VkClearValue value) {
        change_layout(target, VK_IMAGE_LAYOUT_UNDEFINED, layout);
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = target.view,
                                         .imageLayout = layout,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .clearValue = value};
    };
    const auto colors = cleared(color(), VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                {.color = {{0.07F, 0.08F, 0.11F, 1}}});
    const auto depths = cleared(swapchain_->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                {.depthStencil = {1, 0}});
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, size()},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colors,
                               .pDepthAttachment = &depths};
    vkCmdBeginRendering(commands(), &info);
    const VkViewport viewport{0, 0, float(size().width), float(size().height), 0, 1};
    vkCmdSetViewport(commands(), 0, 1, &viewport);
    vkCmdSetScissor(commands(), 0, 1, &info.renderArea);
}

void Frames::end(const char* picture) {
    vkCmdEndRendering(commands());
    if (picture)
        submit_and_save(picture);
    else
        submit(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &swapchain_->drawn[image_],
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_->handle,
                                .pImageIndices = &image_};
    if (const VkResult result = vkQueuePresentKHR(device_.queue, &info);
        result != VK_ERROR_OUT_OF_DATE_KHR)
        check(result);
}

void Frames::submit(VkImageLayout drawn_in) const {
    change_layout(color(), drawn_in, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    check(vkEndCommandBuffer(commands()));

    const std::array signalled{timeline_, swapchain_->drawn[image_]};
    const std::array<std::uint64_t, 2> values{number_, 0};
    const VkTimelineSemaphoreSubmitInfo timeline_values{
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .signalSemaphoreValueCount = values.size(),
        .pSignalSemaphoreValues = values.data()};
    const VkPipelineStageFlags waiting = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .pNext = &timeline_values,
                            .waitSemaphoreCount = 1,
                            .pWaitSemaphores = &acquired_[number_ % in_flight],
                            .pWaitDstStageMask = &waiting,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_[number_ % in_flight],
                            .signalSemaphoreCount = signalled.size(),
                            .pSignalSemaphores = signalled.data()};
    check(vkQueueSubmit(device_.queue, 1, &info, VK_NULL_HANDLE));
}

void Frames::submit_and_save(const char* picture) const {
    Cleanup cleanup;
    const auto [width, height] = size();
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = VkDeviceSize{4} * width * height,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = device_.create(cleanup, vkCreateBuffer, vkDestroyBuffer, info);
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_.handle, buffer, &needs);
    VkDeviceMemory memory = device_.allocate(
        cleanup, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_.handle, buffer, memory, 0));

    constexpr VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    change_layout(color(), VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, source);
    const VkBufferImageCopy all{.imageSubresource = {color().aspect, 0, 0, 1},
                                .imageExtent = {width, height, 1}};
    vkCmdCopyImageToBuffer(commands(), color().image, source, buffer, 1, &all);
    const VkMemoryBarrier for_cpu{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands(), VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                         1, &for_cpu, 0, nullptr, 0, nullptr);
    submit(source);
    wait_for(number_);

    void* mapped = nullptr;
    check(vkMapMemory(device_.handle, memory, 0, info.size, 0, &mapped));
    const char* const bgra = static_cast<const char*>(mapped);
    std::ofstream file(picture, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << "P6\n" << width << ' ' << height << "\n255\n";
    for (VkDeviceSize at = 0; at < info.size; at += 4)
        file << bgra[at + 2] << bgra[at + 1] << bgra[at];
}

void Frames::wait_for(std::uint64_t frame) const {
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline_,
                                   .pValues = &frame};
    check(vkWaitSemaphores(device_.handle, &info, UINT64_MAX));
}

void Frames::change_layout(const Attachment& target, VkImageLayout from, VkImageLayout to) const {
    constexpr VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask =
                                           to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ? 0 : any,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = target.image,
                                       .subresourceRange = {target.aspect, 0, 1, 0, 1}};
    // It spares the compute stage, so that it cannot stand in for a barrier of Isomarch's.
    constexpr VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    vkCmdPipelineBarrier(commands(), stages, stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}
