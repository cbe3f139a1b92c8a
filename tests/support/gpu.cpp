#include "tests/support/gpu.hpp"

#include "tests/support/guaranteed_limits.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

namespace isomarch::test {
namespace {

void GLAD_API_PTR on_message(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                             GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    // Tests compile broken GLSL on purpose, and that failure already arrives as an Error.
    if (type != GL_DEBUG_TYPE_ERROR || source == GL_DEBUG_SOURCE_SHADER_COMPILER)
        return;
    fmt::print(stderr, "OpenGL error: {}\n", message);
    std::abort(); // An exception cannot pass through the driver; Catch2 names the test.
}

} // namespace

void abort_on_gl_errors(const Context& context) {
    const gl::Api& gl = gl::device_of(context).api();
    gl.Enable(GL_DEBUG_OUTPUT);
    gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl.DebugMessageCallback(on_message, nullptr);
}

const Context& gpu() {
    // Never destroyed, since the driver may have shut down before static destructors run.
    static const Context* const context = [] {
        const auto* const created = new Context(Context::headless());
        abort_on_gl_errors(*created);
        hold_to_guaranteed_limits(gl::device_of(*created));
        fmt::print("Testing on {}\n", created->renderer());
        return created;
    }();
    return *context;
}

const gl::Api& host_gl() {
    return gl::device_of(gpu()).api();
}

LoweredLimits::LoweredLimits(const gl::Limits& limits)
    : original_(std::exchange(gl::device_of(gpu()).limits, limits)) {}

LoweredLimits::~LoweredLimits() {
    gl::device_of(gpu()).limits = original_;
}

} // namespace isomarch::test
