#pragma once

#include "compute/vulkan/staging.hpp"

namespace isomarch::vk {

/// The Vulkan back end. The files beside this one each define the overrides for their objects.
class Device final : public gpu::Device {
    /// Of the handles, if they are ours. It is the last to go.
    std::shared_ptr<void> owner_;

public:
    /// If we made the handles, they are of the physical device at `index` in Vulkan's list.
    explicit Device(const vulkan::DeviceHandles& handles, std::shared_ptr<void> owner = {},
                    int index = -1);
    ~Device() override;

    bool has_subgroup_sums() const override;
    void require_not_lost() override { queue.poll(); }
    void require_in_buffer(const gpu::BufferRange& range, std::string_view role) const override;
    void require_suits(const ShaderResource& texture, const gpu::Uniform& sampler) const override;

    std::unique_ptr<gpu::BufferMemory> allocate(std::string_view label, std::size_t size,
                                                gpu::BufferUse use) override;
    std::unique_ptr<gpu::Texture> allocate(std::string_view label, glm::ivec3 size,
                                           gpu::Texel texel) override;
    std::unique_ptr<gpu::Timestamps> create_timestamps() override;
    std::unique_ptr<gpu::Program> compile(const gpu::ProgramSource& source) override;

    std::unique_ptr<gpu::Commands> record() override;
    void fill(const gpu::BufferRange& range, std::uint32_t word) override;
    void copy(const gpu::BufferRange& source, const gpu::BufferRange& destination) override;
    gpu::SharedFence fence() override;
    bool may_wait() const override { return !queue.is_in_hosts(); }

    /// Makes an object with one of the many functions of this form.
    template <typename Info, typename Handle>
    Object<Handle>
    create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
           Object<Handle>::Destroy destroy, const Info& info, std::string_view what) {
        link.require_not_lost();
        Handle handle = VK_NULL_HANDLE;
        link.check(make(link.device, &info, nullptr, &handle), what);
        return {queue, link.device, handle, destroy};
    }

    Link link;
    Queue queue;
    Stream stream{link, queue};
    Allocator allocator{link, queue, stream};
    Staging staging{*this};
};

/// Throws if the context is of another back end.
Device& device_of(const Context& context);

} // namespace isomarch::vk
