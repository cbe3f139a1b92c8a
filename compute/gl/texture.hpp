#pragma once

#include "compute/gl/handle.hpp"
#include "compute/gpu/program.hpp"

#include <glm/vec3.hpp>

#include <string_view>

namespace isomarch::gl {

/// A 2-D, 3-D or array texture with undefined contents. Throws if the device has no room.
Handle create_texture(Device& device, GLenum target, std::string_view label, glm::ivec3 size,
                      GLenum internal_format, int levels = 1);

class Texture final : public gpu::Texture {
public:
    Texture(Device& device, std::string_view label, glm::ivec3 size, gpu::Texel texel);
    /// Refers to a host's texture. Throws if that cannot serve.
    Texture(Device& device, GLuint hosts);

    GLuint name() const { return name_; }

    void require_unchanged() const override;
    void write(glm::ivec3 origin, glm::ivec3 size, const void* texels) const override;
    void copy_from(const gpu::Texture& source) const override;
    void copy_to(const gpu::BufferRange& destination, glm::ivec3 size) const override;

private:
    Device& device_;
    Handle own_;
    GLuint name_;
};

inline GLuint name_of(const gpu::Texture& texture) {
    return static_cast<const Texture&>(texture).name();
}

GLenum target_of(gpu::Uniform::Shape shape);

/// A clamping sampler without filtering or mipmaps, under which every texture is complete.
GLuint nearest_sampler(Device& device);

} // namespace isomarch::gl
