#pragma once

#include <isomarch/buffer_slice.hpp>

#include <cstdint>
#include <string>

namespace isomarch {

/// A buffer or a texture of the host's, for a user's GLSL to read. It owns nothing.
struct ShaderResource {
    /// Of the sampler, the uniform block or the storage block. A `binding` in the code is not used.
    std::string name{};
    /// For a block. Its offset is a multiple of 256.
    BufferSlice buffer{};
    /// For a sampler on OpenGL. Without a sampler object, the texture's own parameters apply.
    unsigned texture = 0;
    unsigned sampler = 0;
    /// These stand for those two on Vulkan; see `vulkan::texture`.
    std::uint64_t vulkan_view = 0;
    std::uint64_t vulkan_sampler = 0;
    int vulkan_layout = 0;
};

} // namespace isomarch
