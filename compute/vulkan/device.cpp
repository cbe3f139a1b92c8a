#include "compute/vulkan/device.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/grid_vertex.hpp"

#include <algorithm>

namespace isomarch::vk {
namespace {

class BatchFence final : public gpu::Fence {
public:
    explicit BatchFence(Device& device) : device_(device), serial_(device.queue.serial()) {}

    bool passed() const override {
        hand_over();
        device_.queue.poll();
        return device_.queue.is_done(serial_);
    }

    void wait() const override {
        hand_over();
        device_.queue.wait_for(serial_);
    }

private:
    void hand_over() const {
        if (device_.queue.is_open(serial_) && device_.may_wait())
            device_.stream.flush();
    }

    Device& device_;
    Serial serial_;
};

gpu::Limits limits_of(const Properties& properties) {
    const VkPhysicalDeviceLimits& offered = properties.basic.limits;
    gpu::Limits limits{.flush_drains = true};
    limits.buffer_bytes =
        std::min<std::size_t>(limits.buffer_bytes, properties.since_1_1.maxMemoryAllocationSize);
    limits.storage_block_bytes =
        std::min<std::size_t>(limits.buffer_bytes, offered.maxStorageBufferRange);
    limits.texture_edge = int(std::min({offered.maxImageDimension2D, offered.maxImageArrayLayers,
                                        std::uint32_t{longest_exact_side}}));
    return limits;
}

} // namespace

Device::Device(const vulkan::DeviceHandles& handles, std::shared_ptr<void> owner, int index)
    : owner_(std::move(owner)), link(handles), queue(link, !owner_) {
    describe(info_of(link.properties, index));
    limits = limits_of(link.properties);
}

Device::~Device() {
    drop_shared();
}

bool Device::has_subgroup_sums() const {
    constexpr VkSubgroupFeatureFlags needed =
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT;
    return (link.properties.since_1_1.subgroupSupportedOperations & needed) == needed;
}

gpu::SharedFence Device::fence() {
    return std::make_shared<BatchFence>(*this);
}

Device& device_of(const Context& context) {
    if (context.backend() != Backend::vulkan)
        fail(ErrorCode::unsupported, "this call is for Vulkan, and the context is of OpenGL");
    return static_cast<Device&>(gpu::device_of(context));
}

} // namespace isomarch::vk
