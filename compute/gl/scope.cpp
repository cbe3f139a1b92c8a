#include "compute/gl/scope.hpp"

#include "compute/gl/program.hpp"
#include "compute/gl/texture.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace isomarch::gl {
namespace {

using gpu::BufferRange;
using gpu::Use;

constexpr auto barrier_bits = std::to_array<std::pair<Use, GLbitfield>>(
    {{Use::storage, GL_SHADER_STORAGE_BARRIER_BIT},
     {Use::counters, GL_ATOMIC_COUNTER_BARRIER_BIT},
     {Use::indirect, GL_COMMAND_BARRIER_BIT},
     {Use::drawing, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT},
     {Use::buffer_transfer, GL_BUFFER_UPDATE_BARRIER_BIT},
     {Use::image, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT},
     {Use::sampling, GL_TEXTURE_FETCH_BARRIER_BIT},
     {Use::texture_transfer, GL_TEXTURE_UPDATE_BARRIER_BIT},
     {Use::any_of_buffer, GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                              GL_BUFFER_UPDATE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                              GL_ELEMENT_ARRAY_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT |
                              GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                              GL_PIXEL_BUFFER_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT |
                              GL_TRANSFORM_FEEDBACK_BARRIER_BIT |
                              GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT}});

GLenum binding_query(GLenum target) {
    switch (target) {
    case GL_DISPATCH_INDIRECT_BUFFER: return GL_DISPATCH_INDIRECT_BUFFER_BINDING;
    case GL_DRAW_INDIRECT_BUFFER: return GL_DRAW_INDIRECT_BUFFER_BINDING;
    case GL_TEXTURE_1D: return GL_TEXTURE_BINDING_1D;
    case GL_TEXTURE_2D: return GL_TEXTURE_BINDING_2D;
    case GL_TEXTURE_CUBE_MAP: return GL_TEXTURE_BINDING_CUBE_MAP;
    case GL_TEXTURE_2D_ARRAY: return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_TEXTURE_3D: return GL_TEXTURE_BINDING_3D;
    case GL_PIXEL_PACK_BUFFER: return GL_PIXEL_PACK_BUFFER_BINDING;
    default: assert(target == GL_PIXEL_UNPACK_BUFFER); return GL_PIXEL_UNPACK_BUFFER_BINDING;
    }
}

BufferRange bound_range(const Api& gl, GLenum target, GLuint index) {
    const auto query = [&](GLenum binding, GLenum start, GLenum size) {
        const auto get = [&](GLenum name) {
            GLint64 value = 0;
            gl.GetInteger64i_v(name, index, &value);
            return std::size_t(value);
        };
        const auto buffer = GLuint(get(binding));
        return buffer == 0 ? BufferRange{} : BufferRange{buffer, get(start), get(size)};
    };
    if (target == GL_UNIFORM_BUFFER)
        return query(GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE);
    if (target == GL_ATOMIC_COUNTER_BUFFER)
        return query(GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_ATOMIC_COUNTER_BUFFER_START,
                     GL_ATOMIC_COUNTER_BUFFER_SIZE);
    return query(GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                 GL_SHADER_STORAGE_BUFFER_SIZE);
}

/// The plural functions leave the target's general binding alone. Size zero means all of a buffer.
void set_range(const Api& gl, GLenum target, GLuint index, const BufferRange& range) {
    const GLuint buffer = name_of(range);
    const auto offset = GLintptr(range.offset);
    const auto size = GLsizeiptr(range.size);
    if (size == 0)
        gl.BindBuffersBase(target, index, 1, &buffer);
    else
        gl.BindBuffersRange(target, index, 1, &buffer, &offset, &size);
}

} // namespace

Scope::~Scope() {
    for (; !preserved_.empty(); preserved_.pop_back())
        preserved_.back().restore();
}

bool Scope::is_preserved(GLenum item, GLuint index) const {
    return std::ranges::any_of(preserved_, [&](const Preserved& entry) {
        return entry.item == item && entry.index == index;
    });
}

void Scope::use_program(GLuint program) {
    preserve(GL_CURRENT_PROGRAM, 0, [&] {
        // A program that the host deleted while it was in use lasts only until we replace it.
        return [this, old = get_integer(gl, GL_CURRENT_PROGRAM)] {
            gl.UseProgram(gl.IsProgram(old) == GL_TRUE ? old : 0);
        };
    });
    gl.UseProgram(program);
}

void Scope::bind_buffer(GLenum target, GLuint buffer) {
    preserve(target, 0, [&] {
        return [this, target, old = get_integer(gl, binding_query(target))] {
            gl.BindBuffer(target, old);
        };
    });
    gl.BindBuffer(target, buffer);
}

void Scope::bind_range(GLenum target, GLuint index, const BufferRange& range) {
    preserve(target, index, [&] {
        return [this, target, index, old = bound_range(gl, target, index)] {
            set_range(gl, target, index, old);
        };
    });
    set_range(gl, target, index, range);
}

void Scope::bind_texture(GLenum target, GLuint unit, GLuint texture, GLuint sampler) {
    preserve(GL_ACTIVE_TEXTURE, 0, [&] {
        return [this, old = get_integer(gl, GL_ACTIVE_TEXTURE)] { gl.ActiveTexture(old); };
    });
    const auto bind = [this, target, unit](GLuint new_texture, GLuint new_sampler) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(target, new_texture);
        gl.BindSampler(unit, new_sampler);
    };
    preserve(target, unit, [&] {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        return std::bind_front(bind, get_integer(gl, binding_query(target)),
                               get_integer(gl, GL_SAMPLER_BINDING));
    });
    bind(texture, sampler);
}

void Scope::bind_image(GLuint unit, GLuint texture, GLenum access, GLenum format, int level) {
    preserve(GL_IMAGE_BINDING_NAME, unit, [&] {
        const auto get = [&](GLenum name) {
            GLint value = 0;
            gl.GetIntegeri_v(name, unit, &value);
            return value;
        };
        return std::bind_front(
            gl.BindImageTexture, unit, get(GL_IMAGE_BINDING_NAME), get(GL_IMAGE_BINDING_LEVEL),
            GLboolean(get(GL_IMAGE_BINDING_LAYERED)), get(GL_IMAGE_BINDING_LAYER),
            get(GL_IMAGE_BINDING_ACCESS), get(GL_IMAGE_BINDING_FORMAT));
    });
    gl.BindImageTexture(unit, texture, level, GL_TRUE, 0, access, format);
}

void Scope::set_pixel_store(GLenum item, GLint value) {
    preserve(item, 0, [&] { return std::bind_front(gl.PixelStorei, item, get_integer(gl, item)); });
    gl.PixelStorei(item, value);
}

void Scope::unpack_tightly() {
    bind_buffer(GL_PIXEL_UNPACK_BUFFER, 0);
    set_pixel_store(GL_UNPACK_ALIGNMENT, 1);
    for (const GLenum item : {GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
                              GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES})
        set_pixel_store(item, 0);
}

void Scope::pack_tightly() {
    bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
    set_pixel_store(GL_PACK_ALIGNMENT, 1);
    for (const GLenum item : {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT,
                              GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES})
        set_pixel_store(item, 0);
}

void Scope::bind_uniform_block(unsigned binding, const BufferRange& range) {
    bind_range(GL_UNIFORM_BUFFER, binding, range);
}

void Scope::bind_counters(const BufferRange& range) {
    bind_range(GL_ATOMIC_COUNTER_BUFFER, 0, range);
}

void Scope::bind_samples(unsigned unit, const gpu::Texture& texture) {
    const GLenum target = texture.shape().is_hosts ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY;
    const GLuint name = name_of(texture);
    bind_texture(target, unit, name, nearest_sampler(device_));

    // A host's texture may show another channel as red, and no sampler overrides that.
    GLint swizzle = GL_RED;
    gl.GetTexParameteriv(target, GL_TEXTURE_SWIZZLE_R, &swizzle);
    if (swizzle != GL_RED) {
        preserve(GL_TEXTURE_SWIZZLE_R, name, [&] {
            return std::bind_front(gl.TextureParameteri, name, GL_TEXTURE_SWIZZLE_R, swizzle);
        });
        gl.TextureParameteri(name, GL_TEXTURE_SWIZZLE_R, GL_RED);
    }
}

void Scope::bind_image(unsigned unit, const gpu::Texture& texture) {
    bind_image(unit, name_of(texture), GL_READ_WRITE, GL_R32I);
}

void Scope::barrier(Use uses) {
    GLbitfield bits = 0;
    for (const auto& [use, its_bits] : barrier_bits)
        bits |= includes(uses, use) ? its_bits : 0;
    gl.MemoryBarrier(bits);
}

void Scope::bind_attached(const gpu::Program& program) {
    for (GLuint binding = first_users_binding; const std::string& block : program.uniform_blocks())
        bind_range(GL_UNIFORM_BUFFER, binding++, provided(program, block));
    for (GLuint unit = first_users_binding; const gpu::Uniform& uniform : program.uniforms())
        if (const ShaderResource* const texture = program.attached(uniform.name))
            bind_texture(target_of(uniform.shape), unit++, texture->texture, texture->sampler);
}

void Scope::launch(const gpu::Program& program, glm::uvec3 groups, const BufferRange& command) {
    bind_attached(program);
    GLuint index = 0;
    for (const std::string& name : program.storage_blocks())
        bind_range(GL_SHADER_STORAGE_BUFFER, index++, provided(program, name));
    use_program(static_cast<const Program&>(program).handle());
    if (command.buffer != 0)
        bind_buffer(GL_DISPATCH_INDIRECT_BUFFER, name_of(command));

    gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, program.name().c_str());
    if (command.buffer != 0)
        gl.DispatchComputeIndirect(GLintptr(command.offset));
    else
        gl.DispatchCompute(groups.x, groups.y, groups.z);
    gl.PopDebugGroup();
}

std::unique_ptr<gpu::Commands> Device::record() {
    return std::make_unique<Scope>(*this);
}

} // namespace isomarch::gl
