#include "tests/guest/host_context.hpp"

#include "tests/guest/loader.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <GL/glcorearb.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace isomarch::test {
namespace {

EGLDisplay first_display() {
    const auto query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    query_devices(1, &device, &count);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    eglInitialize(display, nullptr, nullptr);
    return display;
}

EGLContext create_context(EGLDisplay display) {
    constexpr std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                    EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

int wait_count = 0;
/// The fences made since the last wait.
std::set<GLsync> fences_ahead;
/// What the library sees of each buffer that it has mapped whole.
std::map<GLuint, std::vector<std::byte>> stale_mappings;

template <typename Function>
Function real(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

void* APIENTRY lagging_map(GLuint buffer, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    real<PFNGLMAPNAMEDBUFFERRANGEPROC>("glMapNamedBufferRange")(buffer, offset, size, access);
    return (stale_mappings[buffer] = std::vector<std::byte>(size)).data();
}

void catch_up() {
    eglGetProcAddress("glFinish")();
    fences_ahead.clear();
    for (auto& [buffer, stale] : stale_mappings) {
        void* fresh = nullptr;
        if (real<PFNGLISBUFFERPROC>("glIsBuffer")(buffer) == GL_TRUE)
            real<PFNGLGETNAMEDBUFFERPOINTERVPROC>("glGetNamedBufferPointerv")(
                buffer, GL_BUFFER_MAP_POINTER, &fresh);
        if (fresh)
            std::copy_n(static_cast<const std::byte*>(fresh), stale.size(), stale.begin());
    }
}

GLsync APIENTRY lagging_fence(GLenum condition, GLbitfield flags) {
    const auto fence = real<PFNGLFENCESYNCPROC>("glFenceSync");
    return *fences_ahead.insert(fence(condition, flags)).first;
}

GLenum APIENTRY lagging_wait(GLsync sync, GLbitfield /*flags*/, GLuint64 timeout) {
    if (!fences_ahead.contains(sync))
        return GL_ALREADY_SIGNALED;
    if (timeout == 0)
        return GL_TIMEOUT_EXPIRED;
    ++wait_count;
    catch_up();
    return GL_CONDITION_SATISFIED;
}

Context::Function lagging_function(const char* name) {
    if (name == std::string_view("glFenceSync"))
        return reinterpret_cast<Context::Function>(lagging_fence);
    if (name == std::string_view("glClientWaitSync"))
        return reinterpret_cast<Context::Function>(lagging_wait);
    if (name == std::string_view("glMapNamedBufferRange"))
        return reinterpret_cast<Context::Function>(lagging_map);
    return eglGetProcAddress(name);
}

} // namespace

HostContext::HostContext() : display_(first_display()), context_(create_context(display_)) {
    make_current();
    if (context_ == EGL_NO_CONTEXT || !load_host_functions(eglGetProcAddress))
        throw std::runtime_error("the host has no OpenGL 4.5");
}

HostContext::~HostContext() {
    if (is_current())
        release();
    eglDestroyContext(display_, context_);
}

void HostContext::make_current() const {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

bool HostContext::is_current() const {
    return eglGetCurrentContext() == context_;
}

void HostContext::release() const {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

Context HostContext::attach() const {
    make_current();
    return Context::attach(eglGetProcAddress);
}

Context HostContext::attach_lagging() const {
    make_current();
    stale_mappings.clear();
    return Context::attach(lagging_function);
}

int HostContext::waits() {
    return wait_count;
}

} // namespace isomarch::test
