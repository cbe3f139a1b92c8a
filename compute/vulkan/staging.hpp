#pragma once

#include "compute/vulkan/buffer.hpp"

#include <deque>

namespace isomarch::vk {

/// Holds bytes on their way to the GPU, in a ring of mapped blocks that grows to what the batches
/// in flight need.
class Staging {
public:
    static constexpr std::size_t most_bytes = 4 << 20;

    explicit Staging(Device& device) : device_(device) {}

    /// A copy for the next command to read. Call it within a Stream::Scope.
    gpu::BufferRange put(std::span<const std::byte> bytes);
    /// Gives back a block that has long been idle, such as those of one large upload.
    void trim();

private:
    struct Block {
        std::unique_ptr<Buffer> buffer;
        Serial last_use = 0;
    };

    void turn();

    Device& device_;
    /// The one that is being filled comes last.
    std::deque<Block> blocks_;
    std::size_t filled_ = most_bytes;
};

} // namespace isomarch::vk
