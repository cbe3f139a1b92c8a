#include "compute/gl/device.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/headless_context.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace isomarch::gl {
namespace {

std::string get_string(const Api& gl, GLenum name) {
    return reinterpret_cast<const char*>(gl.GetString(name));
}

Limits query_limits(const Api& gl) {
    GLint64 block_bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    // Beyond this a float no longer holds a position to 1/1024 of a step.
    constexpr int longest_exact_edge = 16384;
    return {.storage_block_bytes = std::min(std::size_t(block_bytes), Limits{}.buffer_bytes),
            .texture_edge =
                std::min({get_integer(gl, GL_MAX_TEXTURE_SIZE),
                          get_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS), longest_exact_edge})};
}

} // namespace

Device::Device(Loader loader, std::shared_ptr<HeadlessContext> owned) : owned_(std::move(owned)) {
    const auto load = [](void* from, const char* name) {
        return (*static_cast<Loader*>(from))(name);
    };
    if (gladLoadGLContextUserPtr(&api_, load, &loader) == 0)
        fail(ErrorCode::no_device, "no OpenGL context is current; make one current, then attach");
    renderer_ = get_string(api_, GL_RENDERER);
    version_ = get_string(api_, GL_VERSION);
    if (api_.VERSION_4_5 == 0)
        fail(ErrorCode::no_device, "Isomarch needs OpenGL 4.5, but this context of {} is {}",
             renderer_, version_);
    limits = query_limits(api_);
}

Device::~Device() = default;

const Api& Device::api() const {
    if (!api_if_usable())
        fail(ErrorCode::no_device,
             "a headless OpenGL context cannot become current; use it on the thread that made it, "
             "and not on one that has a window's context");
    return api_;
}

const Api* Device::api_if_usable() const noexcept {
    return !owned_ || owned_->make_current() ? &api_ : nullptr;
}

void Device::require_not_lost() {
    const Api& gl = api();
    // A reset is reported only until it is over, and perhaps only to the host.
    is_lost_ = is_lost_ || gl.GetGraphicsResetStatus() != GL_NO_ERROR;
    if (is_lost_ || get_integer(gl, GL_MAJOR_VERSION) == 0)
        fail(ErrorCode::device_lost,
             "the OpenGL context on {} was lost with all its objects, or is not current",
             renderer_);
}

bool Device::is_software() const {
    constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Basic Render Driver"};
    return std::ranges::any_of(
        names, [&](const char* name) { return renderer_.find(name) != std::string::npos; });
}

GLint get_integer(const Api& gl, GLenum name) {
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

} // namespace isomarch::gl
