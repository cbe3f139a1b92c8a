#pragma once

#include <cstddef>
#include <cstdint>

namespace isomarch {

/// Some bytes of a buffer on the GPU, in the terms of glBindBufferRange. It owns nothing.
struct BufferSlice {
    unsigned buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    /// Stands for `buffer` on Vulkan; see `vulkan::slice` and `vulkan::buffer_of`.
    std::uint64_t vulkan_buffer = 0;
};

} // namespace isomarch
