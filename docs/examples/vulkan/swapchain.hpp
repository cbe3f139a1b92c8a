// The images that are drawn to, for one size of the window.
#pragma once

#include "device.hpp"

constexpr VkFormat color_format = VK_FORMAT_B8G8R8A8_UNORM;
constexpr VkFormat depth_format = VK_FORMAT_D16_UNORM;

struct Attachment {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkImageAspectFlags aspect = 0;
};

class Swapchain {
public:
    Swapchain(const Device& device, VkExtent2D window_size);

    VkExtent2D size;
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    std::vector<Attachment> colors;
    /// One for each of the colours, which is shown when it is signalled.
    std::vector<VkSemaphore> drawn;
    Attachment depth;

private:
    Attachment attach(const Device& device, VkImage image, VkFormat format);
    VkImage create_depth_image(const Device& device);

    Cleanup cleanup_;
};

VkSemaphore create_semaphore(const Device& device, Cleanup& owner, VkSemaphoreType type);
