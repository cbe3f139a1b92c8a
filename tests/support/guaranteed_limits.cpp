#include "tests/support/guaranteed_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace isomarch::test {
namespace {

constexpr GLuint storage_bindings = 8;
constexpr GLuint uniform_bindings = 84;
constexpr GLuint image_units = 8;

gl::Api real;
const gpu::Limits* limits = nullptr;

void require(bool is_within, const char* what) {
    if (is_within)
        return;
    fmt::print(stderr, "Beyond OpenGL's guaranteed limits: {}\n", what);
    std::abort(); // The call may come from a destructor; Catch2 names the test.
}

void GLAD_API_PTR bind_ranges(GLenum target, GLuint first, GLsizei count, const GLuint* buffers,
                              const GLintptr* offsets, const GLsizeiptr* sizes) {
    for (GLsizei i = 0; i < count && target != GL_ATOMIC_COUNTER_BUFFER; ++i) {
        const std::size_t most_bytes =
            target == GL_UNIFORM_BUFFER ? 16384 : limits->storage_block_bytes;
        require(first + i < (target == GL_UNIFORM_BUFFER ? uniform_bindings : storage_bindings),
                "a block's binding");
        require(offsets[i] % gpu::range_alignment == 0, "a block's offset");
        require(std::size_t(sizes[i]) <= most_bytes, "a block's size");
    }
    real.BindBuffersRange(target, first, count, buffers, offsets, sizes);
}

void GLAD_API_PTR bind_image(GLuint unit, GLuint texture, GLint level, GLboolean layered,
                             GLint layer, GLenum access, GLenum format) {
    require(unit < image_units, "an image unit");
    real.BindImageTexture(unit, texture, level, layered, layer, access, format);
}

void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    require(std::max({x, y, z}) <= gpu::max_groups_per_axis, "a dispatch's groups");
    real.DispatchCompute(x, y, z);
}

} // namespace

void hold_to_guaranteed_limits(gl::Device& device) {
    limits = &device.limits;
    auto& table = const_cast<gl::Api&>(device.api());
    real = table;
    table.BindBuffersRange = bind_ranges;
    table.BindImageTexture = bind_image;
    table.DispatchCompute = dispatch;
}

} // namespace isomarch::test
