#include "compute/gl/adapters.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"
#include "compute/gl/device.hpp"
#include "compute/gpu/driver_room.hpp"

#define EGL_NO_X11
#include <glad/egl.h>

#include <array>
#include <cstring>
#include <vector>

namespace isomarch::gl {
namespace {

Context::Function egl_function(const char* name) {
    return platform::driver_function(platform::Driver::opengl, name);
}

template <typename Function>
Function core(const char* name) {
    const Context::Function function = egl_function(name);
    if (!function) {
        gpu::require_room_for_software("OpenGL");
        fail(ErrorCode::no_device,
             "OpenGL 4.5 is needed, but the EGL library is missing; install "
             "it with a graphics driver (on Debian, libegl1 and libegl-mesa0)");
    }
    return reinterpret_cast<Function>(function);
}

struct Egl {
    PFNEGLGETPROCADDRESSPROC get_proc_address = core<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
    PFNEGLGETPLATFORMDISPLAYPROC get_display =
        core<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
    PFNEGLINITIALIZEPROC initialize = core<PFNEGLINITIALIZEPROC>("eglInitialize");
    PFNEGLBINDAPIPROC bind_api = core<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLCREATECONTEXTPROC create_context = core<PFNEGLCREATECONTEXTPROC>("eglCreateContext");
    PFNEGLDESTROYCONTEXTPROC destroy_context = core<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    PFNEGLMAKECURRENTPROC make_current = core<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLGETCURRENTCONTEXTPROC current_context =
        core<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(get_proc_address("eglQueryDevicesEXT"));
    PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
            get_proc_address("eglQueryDeviceStringEXT"));
};

/// The display is never terminated, since all contexts of the process share it, the host's too.
class EglContext final : public HeadlessContext {
public:
    EglContext(const Egl& egl, EGLDisplay display, EGLContext context)
        : egl_(egl), display_(display), context_(context) {}
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;

    ~EglContext() override {
        if (is_current())
            egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        egl_.destroy_context(display_, context_);
    }

    bool make_current() const noexcept override {
        return is_current() ||
               egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
    }

private:
    bool is_current() const { return egl_.current_context() == context_; }

    Egl egl_;
    EGLDisplay display_;
    EGLContext context_;
};

std::vector<EGLDeviceEXT> list_devices(const Egl& egl) {
    EGLint count = 0;
    if (!egl.query_devices || egl.query_devices(0, nullptr, &count) == EGL_FALSE)
        return {};
    std::vector<EGLDeviceEXT> devices(count);
    egl.query_devices(count, devices.data(), &count);
    devices.resize(count);
    return devices;
}

bool is_marked_as_software(const Egl& egl, EGLDeviceEXT device) {
    const char* const extensions =
        egl.query_device_string ? egl.query_device_string(device, EGL_EXTENSIONS) : nullptr;
    return extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
}

EGLContext create_context(const Egl& egl, EGLDisplay display, EGLint on_reset) {
    const std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           4,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           5,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                           on_reset,
                                           EGL_NONE};
    return egl.create_context(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

std::shared_ptr<Device> open_device(const Egl& egl, EGLDeviceEXT device, int index) {
    EGLDisplay display = egl.get_display(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (egl.initialize(display, nullptr, nullptr) == EGL_FALSE ||
        egl.bind_api(EGL_OPENGL_API) == EGL_FALSE)
        return nullptr;
    // A context that is not told of a reset would hand out meshes that were never written.
    EGLContext handle = create_context(egl, display, EGL_LOSE_CONTEXT_ON_RESET);
    if (handle == EGL_NO_CONTEXT)
        handle = create_context(egl, display, EGL_NO_RESET_NOTIFICATION);
    if (handle == EGL_NO_CONTEXT)
        return nullptr;
    const auto context = std::make_shared<EglContext>(egl, display, handle);
    if (!context->make_current())
        fail(ErrorCode::no_device, "a headless OpenGL context cannot become current; if this "
                                   "thread has a window's context, use Context::attach");
    return std::make_shared<Device>(egl.get_proc_address, context, index);
}

} // namespace

bool has_opengl_library() {
    return egl_function("eglGetProcAddress") != nullptr;
}

std::vector<Adapter> list_adapters() {
    const Egl egl;
    std::vector<Adapter> adapters;
    for (int index = 0; EGLDeviceEXT device : list_devices(egl))
        adapters.push_back({is_marked_as_software(egl, device),
                            std::bind_front(open_device, egl, device, index++)});
    return adapters;
}

std::string_view source_of_mesa() {
    return "on Debian, libegl-mesa0 and libgl1-mesa-dri";
}

} // namespace isomarch::gl
