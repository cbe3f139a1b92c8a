#pragma once

#include "compute/gl/handle.hpp"

#include <glm/vec3.hpp>

#include <string_view>

namespace isomarch::gl {

/// A single-channel format: how the GPU stores it, and how its bytes are described in a transfer.
struct TexelFormat {
    GLenum internal_format = GL_R32F;
    GLenum format = GL_RED;
    GLenum type = GL_FLOAT;
};

/// A 3-D texture of one level, with undefined contents. Throws if the device cannot hold it.
Handle create_texture_3d(Device& device, std::string_view label, glm::ivec3 size,
                         GLenum internal_format);

/// Fills a box of a 3-D texture from tightly packed memory.
void upload(Device& device, GLuint texture, glm::ivec3 origin, glm::ivec3 size,
            const TexelFormat& format, const void* texels);

/// A sampler without filtering or mipmaps, under which every texture is complete.
GLuint nearest_sampler(Device& device);

} // namespace isomarch::gl
