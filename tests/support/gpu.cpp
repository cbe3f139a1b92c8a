#include "tests/support/gpu.hpp"

#include "tests/support/guaranteed_limits.hpp"

#include "tests/support/opengl_spy.hpp"

#ifdef ISOMARCH_WITH_VULKAN
#include "tests/support/vulkan_host.hpp"
#endif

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

Context open_gpu(bool is_shared) {
#ifdef ISOMARCH_WITH_VULKAN
    if (const char* const chosen = std::getenv("ISOMARCH_TEST_BACKEND");
        chosen != nullptr && chosen == name(Backend::vulkan))
        return vulkan::attach(vulkan_host());
#endif
    Context context = Context::headless();
    abort_on_gl_errors(context);
    spy_on(gl::device_of(context));
    if (is_shared)
        hold_to_guaranteed_limits(gl::device_of(context));
    return context;
}

} // namespace

Context fresh_gpu() {
    return open_gpu(false);
}

void abort_on_gl_errors(const Context& context) {
    const gl::Api& gl = gl::device_of(context).api();
    gl.Enable(GL_DEBUG_OUTPUT);
    gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl.DebugMessageCallback(on_message, nullptr);
}

const Context& gpu() {
    // Never destroyed, since the driver may have shut down before static destructors run.
    static const Context* const context = [] {
        const auto* const created = new Context(open_gpu(true));
        gpu::device_of(*created).limits = {};
        fmt::print("Testing on {} through {}\n", created->renderer(), name(created->backend()));
        return created;
    }();
    return *context;
}

gpu::Device& device() {
    return gpu::device_of(gpu());
}

const gl::Api& host_gl() {
    return gl::device_of(gpu()).api();
}

LoweredLimits::LoweredLimits(const gpu::Limits& limits)
    : original_(std::exchange(device().limits, limits)) {}

LoweredLimits::~LoweredLimits() {
    device().limits = original_;
}

} // namespace isomarch::test
