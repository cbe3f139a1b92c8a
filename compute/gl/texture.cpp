#include "compute/gl/texture.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/scope.hpp"

#include <algorithm>

namespace isomarch::gl {

Handle create_texture_3d(Device& device, std::string_view label, glm::ivec3 size,
                         GLenum internal_format) {
    if (std::max({size.x, size.y, size.z}) > device.limits.texture_edge)
        fail(ErrorCode::too_large, "a grid of {} x {} x {} exceeds the {} samples a side of {}",
             size.x, size.y, size.z, device.limits.texture_edge, device.renderer());
    const Api& gl = device.api();
    GLuint name = 0;
    gl.CreateTextures(GL_TEXTURE_3D, 1, &name);
    Handle texture(device, GL_TEXTURE, name, label);
    gl.TextureStorage3D(name, 1, internal_format, size.x, size.y, size.z);
    gl.TextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TextureParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    GLint width = 0;
    gl.GetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
    if (width != size.x)
        fail(ErrorCode::too_large, "{} has no memory for a grid of {} x {} x {}", device.renderer(),
             size.x, size.y, size.z);
    return texture;
}

void upload(Device& device, GLuint texture, glm::ivec3 origin, glm::ivec3 size,
            const TexelFormat& format, const void* texels) {
    Scope scope(device);
    scope.unpack_tightly();
    scope.gl.TextureSubImage3D(texture, 0, origin.x, origin.y, origin.z, size.x, size.y, size.z,
                               format.format, format.type, texels);
}

GLuint nearest_sampler(Device& device) {
    const auto make = [&] {
        const Api& gl = device.api();
        Handle sampler = create(device, GL_SAMPLER, gl.CreateSamplers, "nearest");
        gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.SamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        return sampler;
    };
    return device.shared("nearest sampler", make).name();
}

} // namespace isomarch::gl
