// The frame loop, with two frames in flight.
#pragma once

#include "swapchain.hpp"

#include <array>
#include <memory>

class Frames {
public:
    explicit Frames(const Device& device);

    /// Waits for the frame before the last, and begins the next. False if the window is closed.
    bool begin();
    /// Clears the window, and starts the render pass.
    void begin_drawing() const;
    /// Submits and shows the frame. Given a path, it also waits for it and saves it as a PPM.
    void end(const char* picture);

    VkCommandBuffer commands() const { return commands_[number_ % in_flight]; }
    VkExtent2D size() const { return swapchain_->size; }
    /// Frames count from 1, and each signals the timeline with its number when it is done.
    std::uint64_t number() const { return number_; }
    VkSemaphore timeline() const { return timeline_; }

private:
    static constexpr std::uint32_t in_flight = 2;

    bool acquire_image();
    void wait_for(std::uint64_t frame) const;
    void submit(VkImageLayout drawn_in) const;
    void submit_and_save(const char* picture) const;
    void change_layout(const Attachment& target, VkImageLayout from, VkImageLayout to) const;
    const Attachment& color() const { return swapchain_->colors[image_]; }

    const Device& device_;
    Cleanup cleanup_;
    std::unique_ptr<Swapchain> swapchain_;
    VkSemaphore timeline_;
    std::array<VkCommandBuffer, in_flight> commands_{};
    std::array<VkSemaphore, in_flight> acquired_{};
    std::uint64_t number_ = 0;
    std::uint32_t image_ = 0;
};
