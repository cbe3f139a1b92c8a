#include "compute/gl/device.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/grid_vertex.hpp"
#include "compute/gl/headless_context.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace isomarch::gl {
namespace {

std::string get_string(const Api& gl, GLenum name) {
    return reinterpret_cast<const char*>(gl.GetString(name));
}

gpu::Limits query_limits(const Api& gl) {
    GLint64 block_bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    return {.storage_block_bytes = std::min(std::size_t(block_bytes), gpu::Limits{}.buffer_bytes),
            .texture_edge =
                std::min({get_integer(gl, GL_MAX_TEXTURE_SIZE),
                          get_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS), longest_exact_side})};
}

GpuInfo query_info(const Api& gl, int index) {
    GpuInfo info{Backend::opengl, index, get_string(gl, GL_RENDERER), get_string(gl, GL_VERSION)};
    constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Basic Render Driver"};
    info.is_software = std::ranges::any_of(
        software, [&](const char* name) { return info.name.find(name) != std::string::npos; });
    if (gl.EXT_memory_object != 0)
        gl.GetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, info.uuid.data());
    return info;
}

} // namespace

Device::Device(Loader loader, std::shared_ptr<HeadlessContext> owned, int index)
    : owned_(std::move(owned)) {
    const auto load = [](void* from, const char* name) {
        return (*static_cast<Loader*>(from))(name);
    };
    if (gladLoadGLContextUserPtr(&api_, load, &loader) == 0)
        fail(ErrorCode::no_device, "no OpenGL context is current; make one current, then attach");
    describe(query_info(api_, index));
    if (api_.VERSION_4_5 == 0)
        fail(ErrorCode::no_device, "Isomarch needs OpenGL 4.5, but this context of {} is {}",
             renderer(), info().version);
    limits = query_limits(api_);
}

Device::~Device() {
    drop_shared();
}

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
             renderer());
}

bool Device::has_subgroup_sums() const {
    constexpr GLint needed =
        GL_SUBGROUP_FEATURE_ARITHMETIC_BIT_KHR | GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR;
    return api_.KHR_shader_subgroup != 0 &&
           (get_integer(api(), GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
}

Device& device_of(const Context& context) {
    if (context.backend() != Backend::opengl)
        fail(ErrorCode::unsupported,
             "this call is for OpenGL, and the context is of Vulkan; see <isomarch/vulkan.hpp>");
    return static_cast<Device&>(gpu::device_of(context));
}

GLint get_integer(const Api& gl, GLenum name) {
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

} // namespace isomarch::gl
