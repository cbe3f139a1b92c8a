#include "compute/vulkan/staging.hpp"

#include "compute/base/pieces.hpp"
#include "compute/vulkan/device.hpp"

#include <algorithm>

namespace isomarch::vk {
namespace {

/// With one, a trickle of bytes would have to allocate when it reaches the end, long after warming.
constexpr std::size_t least_blocks = 2;
constexpr Serial most_idle_batches = 256;

} // namespace

void Staging::turn() {
    device_.queue.poll();
    while (blocks_.size() < least_blocks || !device_.queue.is_done(blocks_.front().last_use))
        blocks_.push_front(
            {std::make_unique<Buffer>(device_, "uploads", most_bytes, Heap::uploads)});
    blocks_.push_back(std::move(blocks_.front()));
    blocks_.pop_front();
    filled_ = 0;
}

gpu::BufferRange Staging::put(std::span<const std::byte> bytes) {
    if (filled_ + bytes.size() > most_bytes)
        turn();
    device_.queue.open();
    Block& block = blocks_.back();
    block.last_use = device_.queue.serial();
    std::ranges::copy(bytes, block.buffer->mapped() + filled_);
    const gpu::BufferRange range{block.buffer->handle(), filled_, bytes.size()};
    filled_ += pieces_covering(bytes.size(), gpu::range_alignment) * gpu::range_alignment;
    return range;
}

void Staging::trim() {
    if (blocks_.size() > least_blocks &&
        device_.queue.is_done(blocks_.front().last_use + most_idle_batches))
        blocks_.pop_front();
}

} // namespace isomarch::vk
