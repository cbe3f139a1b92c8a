#include "compute/gl/texture.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/scope.hpp"

#include <array>

namespace isomarch::gl {
namespace {

/// How the GPU stores a texel, and how its bytes are described in a transfer.
struct TexelFormat {
    GLenum internal_format;
    GLenum format;
    GLenum type;
};

TexelFormat format_of(gpu::Texel texel) {
    switch (texel) {
    case gpu::Texel::uint8: return {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
    case gpu::Texel::int8: return {GL_R8I, GL_RED_INTEGER, GL_BYTE};
    case gpu::Texel::uint16: return {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT};
    case gpu::Texel::int16: return {GL_R16I, GL_RED_INTEGER, GL_SHORT};
    case gpu::Texel::float16: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    default: return {GL_R32I, GL_RED_INTEGER, GL_INT};
    }
}

gpu::TextureShape shape_of_hosts(const Api& gl, GLuint texture) {
    const auto parameter = [&](GLenum name) {
        GLint value = 0;
        gl.GetTextureParameteriv(texture, name, &value);
        return value;
    };
    const auto level_parameter = [&](GLenum name) {
        GLint value = 0;
        gl.GetTextureLevelParameteriv(texture, parameter(GL_TEXTURE_BASE_LEVEL), name, &value);
        return value;
    };
    const bool exists = gl.IsTexture(texture) == GL_TRUE;
    if (exists && parameter(GL_TEXTURE_TARGET) != GL_TEXTURE_3D)
        fail(ErrorCode::invalid_argument, "texture {} is not a GL_TEXTURE_3D", texture);
    if (!exists || level_parameter(GL_TEXTURE_WIDTH) == 0)
        fail(ErrorCode::invalid_argument, "{} names no texture with storage in this context",
             texture);

    const GLint type = level_parameter(GL_TEXTURE_RED_TYPE);
    const GLint bits = level_parameter(GL_TEXTURE_RED_SIZE);
    if (bits == 0)
        fail(ErrorCode::unsupported, "texture {} has no red channel", texture);
    const bool is_integer = type == GL_INT || type == GL_UNSIGNED_INT;
    return {{level_parameter(GL_TEXTURE_WIDTH), level_parameter(GL_TEXTURE_HEIGHT),
             level_parameter(GL_TEXTURE_DEPTH)},
            is_integer ? gpu::integer_texel(bits, type == GL_INT) : gpu::Texel::float32,
            true};
}

} // namespace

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
        gpu::fail_for_memory(device, size, label);
    }
    return texture;
}

Texture::Texture(Device& device, std::string_view label, glm::ivec3 size, gpu::Texel texel)
    : gpu::Texture({size, texel}), device_(device),
      own_(create_texture(device, GL_TEXTURE_2D_ARRAY, label, size,
                          format_of(texel).internal_format)),
      name_(own_.name()) {
    device.api().TextureParameteri(name_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    device.api().TextureParameteri(name_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Texture::Texture(Device& device, GLuint hosts)
    : gpu::Texture(shape_of_hosts(device.api(), hosts)), device_(device), name_(hosts) {}

void Texture::require_unchanged() const {
    if (shape().is_hosts && shape_of_hosts(device_.api(), name_) != shape())
        fail(ErrorCode::invalid_argument,
             "texture {} has changed its size or format; make a new field from it", name_);
}

void Texture::write(glm::ivec3 origin, glm::ivec3 size, const void* texels) const {
    const TexelFormat format = format_of(shape().texel);
    Scope scope(device_);
    scope.unpack_tightly();
    scope.gl.TextureSubImage3D(name_, 0, origin.x, origin.y, origin.z, size.x, size.y, size.z,
                               format.format, format.type, texels);
}

void Texture::copy_from(const gpu::Texture& source) const {
    const glm::ivec3 size = source.shape().size;
    device_.api().CopyImageSubData(name_of(source), GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, name_,
                                   GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, size.x, size.y, size.z);
}

void Texture::copy_to(const gpu::BufferRange& destination, glm::ivec3 size) const {
    const TexelFormat format = format_of(shape().texel);
    Scope scope(device_);
    scope.pack_tightly();
    scope.bind_buffer(GL_PIXEL_PACK_BUFFER, name_of(destination));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    auto* const offset = reinterpret_cast<void*>(destination.offset);
    scope.gl.GetTextureSubImage(name_, 0, 0, 0, 0, size.x, size.y, size.z, format.format,
                                format.type, GLsizei(destination.size), offset);
}

std::unique_ptr<gpu::Texture> Device::allocate(std::string_view label, glm::ivec3 size,
                                               gpu::Texel texel) {
    return std::make_unique<Texture>(*this, label, size, texel);
}

GLenum target_of(gpu::Uniform::Shape shape) {
    return std::array<GLenum, 5>{GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP,
                                 GL_TEXTURE_2D_ARRAY}[int(shape)];
}

void Device::require_suits(const ShaderResource& texture, const gpu::Uniform& sampler) const {
    const Api& gl = api();
    if (gl.IsTexture(texture.texture) == GL_FALSE)
        fail(ErrorCode::invalid_argument,
             "{} is a sampler, and {} names no texture in this context", sampler.name,
             texture.texture);
    GLint target = 0;
    gl.GetTextureParameteriv(texture.texture, GL_TEXTURE_TARGET, &target);
    if (GLenum(target) != target_of(sampler.shape))
        fail(ErrorCode::invalid_argument, "texture {} has another target than the sampler {} reads",
             texture.texture, sampler.name);
    if (texture.sampler != 0 && gl.IsSampler(texture.sampler) == GL_FALSE)
        fail(ErrorCode::invalid_argument, "{} names no sampler object in this context",
             texture.sampler);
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
