#include "tests/faults/census.hpp"

#include "compute/gl/device.hpp"
#include "tests/support/spy.hpp"

#include <utility>

namespace isomarch::test {
namespace {

gl::Api real;
int fences = 0;

gl::Api& table_of(const Context& context) {
    return const_cast<gl::Api&>(*gl::device_of(context).api_if_usable());
}

GLsync GLAD_API_PTR make_fence(GLenum condition, GLbitfield flags) {
    GLsync fence = real.FenceSync(condition, flags);
    fences += int(fence != nullptr);
    return fence;
}

void GLAD_API_PTR delete_fence(GLsync fence) {
    --fences;
    real.DeleteSync(fence);
}

/// Drivers number their objects upward, and some take freed numbers again.
int count(PFNGLISBUFFERPROC exists) {
    constexpr GLuint highest_name = 1 << 19;
    int found = 0;
    for (GLuint name = 1; name <= highest_name; ++name)
        found += exists(name);
    return found;
}

} // namespace

Census::Census(Context context) : context_(std::move(context)) {
    if (context_.backend() != Backend::opengl)
        return;
    gl::Api& table = table_of(context_);
    real = table;
    fences = 0;
    table.FenceSync = make_fence;
    table.DeleteSync = delete_fence;
}

Census::~Census() {
    if (context_.backend() == Backend::opengl)
        table_of(context_) = real;
}

std::map<std::string, int> Census::take() const {
    if (context_.backend() == Backend::vulkan) {
        // What has been destroyed goes when the next batch is done.
        gpu::Device& device = gpu::device_of(context_);
        device.shared("census", [&] { return gpu::Buffer(device, "census", 4); }).clear();
        device.finish();
        return vulkan_objects;
    }
    const gl::Api& gl = gl::device_of(context_).api();
    return {{"buffers", count(gl.IsBuffer)},
            {"fences", fences},
            {"pipelines", count(gl.IsProgramPipeline)},
            {"programs", count(gl.IsProgram)},
            {"samplers", count(gl.IsSampler)},
            {"textures", count(gl.IsTexture)},
            {"vertex arrays", count(gl.IsVertexArray)}};
}

} // namespace isomarch::test
