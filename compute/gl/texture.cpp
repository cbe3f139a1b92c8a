#include "compute/gl/texture.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/scope.hpp"

#include <algorithm>

namespace isomarch::gl {

Handle create_texture(Device& device, GLenum target, std::string_view label, glm::ivec3 size,
                      GLenum internal_format, int levels) {
    const Api& gl = device.api();
    GLuint name = 0;
    gl.CreateTextures(target, 1, &name);
    Handle texture(device, GL_TEXTURE, name, label);
    if (target == GL_TEXTURE_2D)
        gl.TextureStorage2D(name, levels, internal_format, size.x, size.y);
    else
        gl.TextureStorage3D(name, levels, internal_format, size.x, size.y, size.z);

    GLint width = 0;
    gl.GetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
    if (width != size.x) {
        device.require_not_lost();
        fail(ErrorCode::too_large, "{} has no memory for {} x {} x {} texels of {}",
             device.renderer(), size.x, size.y, size.z, label);
    }
    return texture;
}

Handle create_texture_array(Device& device, std::string_view label, glm::ivec3 size,
                            GLenum internal_format) {
    if (std::max({size.x, size.y, size.z}) > device.limits.texture_edge)
        fail(ErrorCode::too_large, "a grid of {} x {} x {} exceeds the {} samples a side of {}",
             size.x, size.y, size.z, device.limits.texture_edge, device.renderer());
    Handle texture = create_texture(device, GL_TEXTURE_2D_ARRAY, label, size, internal_format);
    device.api().TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    device.api().TextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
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
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
            gl.SamplerParameteri(sampler.name(), axis, GL_CLAMP_TO_EDGE);
        return sampler;
    };
    return device.shared("nearest sampler", make).name();
}

} // namespace isomarch::gl
