#include "compute/base/fail.hpp"
#include "compute/vulkan/device.hpp"

namespace isomarch::vk {
namespace {

class QueryPools final : public gpu::Timestamps {
public:
    QueryPools(Device& device, std::uint32_t valid_bits)
        : device_(device), mask_(~std::uint64_t{0} >> (64 - valid_bits)) {}

    void take(std::size_t index) override {
        const Api& api = device_.link.api;
        if (index / per_pool == pools_.size()) {
            const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                             .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                             .queryCount = per_pool};
            pools_.push_back(
                device_.create(api.CreateQueryPool, api.DestroyQueryPool, info, "timestamps"));
        }
        VkCommandBuffer commands = device_.stream.commands();
        if (index % per_pool == 0)
            api.CmdResetQueryPool(commands, pools_[index / per_pool].get(), 0, per_pool);
        api.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                              pools_[index / per_pool].get(), index % per_pool);
        last_ = device_.fence();
    }

    bool is_known(std::size_t /*index*/) const override { return last_->passed(); }

    double nanoseconds_between(std::size_t first, std::size_t second) const override {
        last_->wait();
        return double((ticks_at(second) - ticks_at(first)) & mask_) *
               double{device_.link.properties.basic.limits.timestampPeriod};
    }

private:
    static constexpr std::uint32_t per_pool = 32;

    std::uint64_t ticks_at(std::size_t index) const {
        Link& link = device_.link;
        std::uint64_t ticks = 0;
        link.check(link.api.GetQueryPoolResults(link.device, pools_[index / per_pool].get(),
                                                index % per_pool, 1, sizeof(ticks), &ticks,
                                                sizeof(ticks), VK_QUERY_RESULT_64_BIT),
                   "a timestamp");
        return ticks;
    }

    Device& device_;
    std::uint64_t mask_;
    std::vector<Object<VkQueryPool>> pools_;
    gpu::SharedFence last_;
};

} // namespace

std::unique_ptr<gpu::Timestamps> Device::create_timestamps() {
    const std::uint32_t bits =
        link.properties.queue_families[link.handles.queue_family].timestampValidBits;
    if (bits == 0)
        fail(ErrorCode::unsupported, "this queue of {} takes no timestamps", renderer());
    return std::make_unique<QueryPools>(*this, bits);
}

} // namespace isomarch::vk
