#pragma once

#include <isomarch/buffer_slice.hpp>
#include <isomarch/context.hpp>
#include <isomarch/shader_resource.hpp>

#include <vulkan/vulkan_core.h>

#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// Contexts on Vulkan. Include <isomarch/vulkan.hpp>, which has fields and meshes too.

namespace isomarch::vulkan {

/// What a device must be created with: the extensions VK_KHR_push_descriptor and
/// VK_EXT_image_robustness, and the features `timelineSemaphore` and `robustImageAccess`.
class Requirements {
public:
    Requirements() = default;
    Requirements(const Requirements&) = delete;
    Requirements& operator=(const Requirements&) = delete;

    /// Adds them to what the host asks for. Where the chain has a struct with one of the features,
    /// it is set there. `info` points into this object afterwards.
    void add_to(VkDeviceCreateInfo& info);

private:
    std::vector<const char*> extensions_;
    VkPhysicalDeviceTimelineSemaphoreFeatures timelines_{};
    VkPhysicalDeviceImageRobustnessFeaturesEXT images_{};
};

/// Why a device cannot serve, or nothing if it can. The instance is of Vulkan 1.2 or later.
[[nodiscard]] std::string what_is_missing(VkInstance instance, VkPhysicalDevice physical_device,
                                          PFN_vkGetInstanceProcAddr loader);

/// The objects that a context works with.
struct DeviceHandles {
    /// Created for Vulkan 1.2 or later.
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    /// Created with the Requirements, and with `shaderFloat64` if a user's GLSL has doubles.
    VkDevice device = VK_NULL_HANDLE;
    /// One that computes. Calls outside a Recording submit to it, so no other thread may use it
    /// then.
    VkQueue queue = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    PFN_vkGetInstanceProcAddr loader = nullptr;
    /// If there is one, every pipeline goes through it.
    VkPipelineCache pipeline_cache = VK_NULL_HANDLE;
};

/// Works on the host's device. The handles must outlive every copy of the context, the last of
/// which waits for the queue as it goes. Throws if the device cannot serve.
[[nodiscard]] Context attach(const DeviceHandles& host);

/// Creates a device of its own, on hardware if there is any. Throws if none can serve.
[[nodiscard]] Context headless();
/// The same on one of `headless_gpus()`.
[[nodiscard]] Context headless_on(const GpuInfo& choice);
/// The devices that can serve, the best first. Empty if the system has no Vulkan.
[[nodiscard]] std::vector<GpuInfo> headless_gpus();

/// For making buffers and pipelines on a headless context's device, whose queue may not draw. Like
/// all calls of this namespace, it throws if the context is of OpenGL.
[[nodiscard]] DeviceHandles handles(const Context& context);

/// While it lives, all work of the context goes into the host's command buffer. Nothing is
/// submitted, and a call that would wait for the GPU throws.
///
/// The host may record between our calls, and makes none of them in a render pass. They bind a
/// compute pipeline, set 0 and push constants. It submits the command buffer once, to the context's
/// queue, even if a call has thrown, and before any call outside a Recording that gives the GPU
/// work or waits; otherwise the context comes to count as lost. That submission or a later one
/// signals `timeline` with `value`, and until then what the commands use is kept. The semaphore
/// outlives the context.
class Recording {
public:
    /// Throws within another Recording, or if the semaphore has reached the value already.
    Recording(Context context, VkCommandBuffer commands, VkSemaphore timeline, std::uint64_t value);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

private:
    Context context_;
};

/// For the primitives and `Field::from_buffer`. The buffer has VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
/// and holds these bytes, which cannot be checked.
[[nodiscard]] inline BufferSlice slice(VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size) {
    return {0, std::size_t(offset), std::size_t(size), std::bit_cast<std::uint64_t>(buffer)};
}

/// For a sampler in a user's GLSL. The image is in that layout whenever the code runs.
[[nodiscard]] inline ShaderResource
texture(std::string name, VkImageView view, VkSampler sampler,
        VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL) {
    return {.name = std::move(name),
            .vulkan_view = std::bit_cast<std::uint64_t>(view),
            .vulkan_sampler = std::bit_cast<std::uint64_t>(sampler),
            .vulkan_layout = layout};
}

/// Our buffers serve for storage, uniforms, vertices, indices, indirect commands and transfers.
[[nodiscard]] inline VkBuffer buffer_of(const BufferSlice& part) {
    return std::bit_cast<VkBuffer>(part.vulkan_buffer);
}

} // namespace isomarch::vulkan
