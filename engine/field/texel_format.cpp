#include "engine/field/texel_format.hpp"

#include "compute/base/fail.hpp"

namespace isomarch {

gl::TexelFormat texel_format(SampleType type) {
    switch (type) {
    case SampleType::boolean:
    case SampleType::uint8: return {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
    case SampleType::int8: return {GL_R8I, GL_RED_INTEGER, GL_BYTE};
    case SampleType::uint16: return {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT};
    case SampleType::int16: return {GL_R16I, GL_RED_INTEGER, GL_SHORT};
    case SampleType::float16: return {GL_R16F, GL_RED, GL_HALF_FLOAT};
    default: return gl::float_bits;
    }
}

march::SampleKind sample_kind(SampleType type, bool is_hosts) {
    switch (texel_format(type).type) {
    case GL_UNSIGNED_BYTE:
    case GL_UNSIGNED_SHORT: return march::SampleKind::unsigned_integer;
    case GL_BYTE:
    case GL_SHORT: return march::SampleKind::signed_integer;
    case GL_INT: return is_hosts ? march::SampleKind::floating : march::SampleKind::float_bits;
    default: return march::SampleKind::floating;
    }
}

VolumeInfo describe_texture(const gl::Api& gl, GLuint texture) {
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

    VolumeInfo info{.grid = {{level_parameter(GL_TEXTURE_WIDTH), level_parameter(GL_TEXTURE_HEIGHT),
                              level_parameter(GL_TEXTURE_DEPTH)}}};
    const GLint type = level_parameter(GL_TEXTURE_RED_TYPE);
    const GLint bits = level_parameter(GL_TEXTURE_RED_SIZE);
    const bool is_integer = type == GL_INT || type == GL_UNSIGNED_INT;
    if (bits == 0 || (is_integer && bits > 16))
        fail(ErrorCode::unsupported,
             "the red channel of texture {} must hold floats, normalised numbers, or integers of "
             "up to 16 bits",
             texture);
    if (type == GL_INT)
        info.type = bits == 8 ? SampleType::int8 : SampleType::int16;
    else if (type == GL_UNSIGNED_INT)
        info.type = bits == 8 ? SampleType::uint8 : SampleType::uint16;
    return info;
}

} // namespace isomarch
