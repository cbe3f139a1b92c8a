#pragma once

#include "compute/gl/handle.hpp"

#include <glm/vec3.hpp>

#include <string_view>

namespace isomarch::gl {

/// A single-channel format: how the GPU stores it, and how its bytes are described in a transfer.
struct TexelFormat {
    GLenum internal_format;
    GLenum format;
    GLenum type;
};

/// How our textures hold floats: by their bits, since NVIDIA's textureGather flushes subnormal
/// floats to zero. An integer view of a float texture will not do; see docs/algorithm.md.
inline constexpr TexelFormat float_bits{GL_R32I, GL_RED_INTEGER, GL_INT};

/// A 2-D, 3-D or array texture with undefined contents. Throws if the device has no room.
Handle create_texture(Device& device, GLenum target, std::string_view label, glm::ivec3 size,
                      GLenum internal_format, int levels = 1);

/// An array of 2-D layers, with undefined contents. Throws if the device cannot hold it. Samples
/// live in these, which are faster to sweep than 3-D textures; see docs/algorithm.md.
Handle create_texture_array(Device& device, std::string_view label, glm::ivec3 size,
                            GLenum internal_format);

/// Fills a box of a texture from tightly packed memory.
void upload(Device& device, GLuint texture, glm::ivec3 origin, glm::ivec3 size,
            const TexelFormat& format, const void* texels);

/// A clamping sampler without filtering or mipmaps, under which every texture is complete.
GLuint nearest_sampler(Device& device);

} // namespace isomarch::gl
