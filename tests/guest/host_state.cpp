#include "tests/guest/host_state.hpp"

#include <fmt/format.h>

#include <array>

namespace isomarch::test {
namespace {

/// As many bindings of each kind as OpenGL guarantees for all of them.
constexpr GLuint slots = 8;

struct Target {
    GLenum target;
    GLenum binding;
};

constexpr std::array buffer_targets{
    Target{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    Target{GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING},
    Target{GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    Target{GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    Target{GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    Target{GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    Target{GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    Target{GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    Target{GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    Target{GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
    Target{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    Target{GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING}};

constexpr std::array<GLenum, 12> pixel_strides{
    GL_PACK_ROW_LENGTH,    GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
    GL_PACK_SKIP_IMAGES,   GL_PACK_SWAP_BYTES,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

GLuint new_buffer() {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, 4096, nullptr, GL_STATIC_DRAW);
    return buffer;
}

void bind_buffers() {
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    for (GLuint slot = 0; slot < slots; ++slot)
        for (const GLenum target : {GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER}) {
            if (slot % 3 == 0)
                glBindBufferRange(target, slot, new_buffer(), 256, 48 + 16 * slot);
            else if (slot % 3 == 1)
                glBindBufferBase(target, slot, new_buffer());
        }
    glBindBufferRange(GL_ATOMIC_COUNTER_BUFFER, 0, new_buffer(), 12, 8);
    for (const Target& target : buffer_targets)
        glBindBuffer(target.target, new_buffer());
}

void bind_textures() {
    for (GLuint slot = 0; slot < slots; ++slot) {
        GLuint texture = 0;
        for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D}) {
            glCreateTextures(target, 1, &texture);
            glActiveTexture(GL_TEXTURE0 + slot);
            glBindTexture(target, texture);
            glTextureParameteri(texture, GL_TEXTURE_SWIZZLE_R, GL_ONE);
        }
        glTextureStorage3D(texture, 2, GL_RGBA8, 4, 4, 4);
        glBindImageTexture(slot, texture, 1, GL_FALSE, 1, GL_READ_ONLY, GL_R32UI);
        // Its default filters make every integer texture incomplete.
        GLuint sampler = 0;
        glCreateSamplers(1, &sampler);
        glBindSampler(slot, sampler);
    }
    glActiveTexture(GL_TEXTURE5);
}

void bind_programs() {
    const char* const source = "#version 450\nlayout(local_size_x = 1) in; void main() {}";
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    GLuint pipeline = 0;
    glCreateProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
}

} // namespace

void make_state_awkward() {
    bind_buffers();
    bind_textures();
    bind_programs();
    for (const GLenum item : pixel_strides)
        glPixelStorei(item, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glEnable(GL_RASTERIZER_DISCARD);
}

std::map<std::string, std::int64_t> state_of_context() {
    std::map<std::string, std::int64_t> state;
    const auto note = [&](GLenum item, GLuint slot = 0) {
        glGetInteger64v(item, &state[fmt::format("{:#x} {}", item, slot)]);
    };
    for (const Target& target : buffer_targets)
        note(target.binding);
    for (const GLenum item : pixel_strides)
        note(item);
    for (const GLenum item :
         {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM,
          GL_PROGRAM_PIPELINE_BINDING, GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING,
          GL_READ_FRAMEBUFFER_BINDING, GL_RASTERIZER_DISCARD, GL_DEBUG_GROUP_STACK_DEPTH})
        note(item);

    GLint active_texture = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active_texture);
    for (GLuint slot = 0; slot < slots; ++slot) {
        glActiveTexture(GL_TEXTURE0 + slot);
        for (const GLenum item : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                  GL_TEXTURE_BINDING_3D, GL_SAMPLER_BINDING})
            note(item, slot);
        for (const GLenum item :
             {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
              GL_SHADER_STORAGE_BUFFER_SIZE, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
              GL_UNIFORM_BUFFER_SIZE, GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL,
              GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS,
              GL_IMAGE_BINDING_FORMAT})
            glGetInteger64i_v(item, slot, &state[fmt::format("{:#x}[{}]", item, slot)]);
    }
    for (const GLenum item : {GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_ATOMIC_COUNTER_BUFFER_START,
                              GL_ATOMIC_COUNTER_BUFFER_SIZE})
        glGetInteger64i_v(item, 0, &state[fmt::format("{:#x}[0]", item)]);
    glActiveTexture(active_texture);
    return state;
}

} // namespace isomarch::test
