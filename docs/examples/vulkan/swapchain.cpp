#include "swapchain.hpp"

Swapchain::Swapchain(const Device& device, VkExtent2D window_size) : size(window_size) {
    VkSurfaceCapabilitiesKHR offered{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.physical, device.surface, &offered));
    if (offered.currentExtent.width != UINT32_MAX)
        size = offered.currentExtent;
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = device.surface,
                                        .minImageCount = offered.minImageCount,
                                        .imageFormat = color_format,
                                        .imageExtent = size,
                                        .imageArrayLayers = 1,
                                        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                      VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                        .preTransform = offered.currentTransform,
                                        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    handle = device.create(cleanup_, vkCreateSwapchainKHR, vkDestroySwapchainKHR, info);
    for (VkImage image : list_of<VkImage>(vkGetSwapchainImagesKHR, device.handle, handle)) {
        colors.push_back(attach(device, image, color_format));
        drawn.push_back(create_semaphore(device, cleanup_, VK_SEMAPHORE_TYPE_BINARY));
    }
    depth = attach(device, create_depth_image(device), depth_format);
}

Attachment Swapchain::attach(const Device& device, VkImage image, VkFormat format) {
    const VkImageAspectFlags aspect =
        format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {aspect, 0, 1, 0, 1}};
    return {image, device.create(cleanup_, vkCreateImageView, vkDestroyImageView, info), aspect};
}

VkImage Swapchain::create_depth_image(const Device& device) {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = depth_format,
                                 .extent = {size.width, size.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    VkImage image = device.create(cleanup_, vkCreateImage, vkDestroyImage, info);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device.handle, image, &needs);
    check(vkBindImageMemory(device.handle, image,
                            device.allocate(cleanup_, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT),
                            0));
    return image;
}

VkSemaphore create_semaphore(const Device& device, Cleanup& owner, VkSemaphoreType type) {
    const VkSemaphoreTypeCreateInfo kind{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = type};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                     .pNext = &kind};
    return device.create(owner, vkCreateSemaphore, vkDestroySemaphore, info);
}
