#include "compute/gl/adapters.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"
#include "compute/gl/device.hpp"

#include <glad/wgl.h>

#include <algorithm>
#include <array>

namespace isomarch::gl {
namespace {

Context::Function system_function(const char* name) {
    return platform::driver_function(platform::Driver::opengl, name);
}

/// Windows itself has WGL's core and OpenGL 1.1, and the current context's driver has the rest.
Context::Function any_function(const char* name) {
    if (const Context::Function function = system_function(name))
        return function;
    static const auto from_driver =
        reinterpret_cast<decltype(&wglGetProcAddress)>(system_function("wglGetProcAddress"));
    return reinterpret_cast<Context::Function>(from_driver(name));
}

template <typename Function>
Function load(const char* name) {
    return reinterpret_cast<Function>(any_function(name));
}

struct Wgl {
    decltype(&wglCreateContext) create_context = load<decltype(create_context)>("wglCreateContext");
    decltype(&wglDeleteContext) delete_context = load<decltype(delete_context)>("wglDeleteContext");
    decltype(&wglMakeCurrent) make_current = load<decltype(make_current)>("wglMakeCurrent");
    decltype(&wglGetCurrentContext) current_context =
        load<decltype(current_context)>("wglGetCurrentContext");
};

struct WglExtensions {
    PFNWGLCHOOSEPIXELFORMATARBPROC choose_format =
        load<decltype(choose_format)>("wglChoosePixelFormatARB");
    PFNWGLCREATEPBUFFERARBPROC create_pbuffer =
        load<decltype(create_pbuffer)>("wglCreatePbufferARB");
    PFNWGLGETPBUFFERDCARBPROC get_dc = load<decltype(get_dc)>("wglGetPbufferDCARB");
    PFNWGLRELEASEPBUFFERDCARBPROC release_dc = load<decltype(release_dc)>("wglReleasePbufferDCARB");
    PFNWGLDESTROYPBUFFERARBPROC destroy_pbuffer =
        load<decltype(destroy_pbuffer)>("wglDestroyPbufferARB");
    PFNWGLCREATECONTEXTATTRIBSARBPROC create_context =
        load<decltype(create_context)>("wglCreateContextAttribsARB");
};

/// A hidden window with a plain context, without which no driver offers its extensions.
class Starter {
public:
    explicit Starter(const Wgl& wgl)
        : wgl_(wgl), window_(CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr,
                                             nullptr, nullptr, nullptr)),
          dc_(GetDC(window_)) {
        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
        format.cColorBits = 32;
        if (window_ && SetPixelFormat(dc_, ChoosePixelFormat(dc_, &format), &format) != FALSE)
            context_ = wgl_.create_context(dc_);
    }
    Starter(const Starter&) = delete;
    Starter& operator=(const Starter&) = delete;

    ~Starter() {
        if (context_)
            wgl_.delete_context(context_);
        ReleaseDC(window_, dc_);
        DestroyWindow(window_);
    }

    HDC dc() const { return dc_; }
    bool make_current() const {
        return context_ != nullptr && wgl_.make_current(dc_, context_) != FALSE;
    }

private:
    Wgl wgl_;
    HWND window_;
    HDC dc_;
    HGLRC context_ = nullptr;
};

/// On a pixel buffer, since a window would need a thread that answers its messages.
class WglContext final : public HeadlessContext {
public:
    WglContext(const Wgl& wgl, const WglExtensions& extensions, HPBUFFERARB pbuffer)
        : wgl_(wgl), extensions_(extensions), pbuffer_(pbuffer), dc_(extensions.get_dc(pbuffer)) {
        // A context that is not told of a reset would hand out meshes that were never written.
        std::array attributes{WGL_CONTEXT_MAJOR_VERSION_ARB,
                              4,
                              WGL_CONTEXT_MINOR_VERSION_ARB,
                              5,
                              WGL_CONTEXT_PROFILE_MASK_ARB,
                              WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                              WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB,
                              WGL_LOSE_CONTEXT_ON_RESET_ARB,
                              0};
        context_ = extensions.create_context(dc_, nullptr, attributes.data());
        if (context_)
            return;
        *std::ranges::find(attributes, WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB) = 0;
        context_ = extensions.create_context(dc_, nullptr, attributes.data());
    }
    WglContext(const WglContext&) = delete;
    WglContext& operator=(const WglContext&) = delete;

    ~WglContext() override {
        if (context_)
            wgl_.delete_context(context_);
        extensions_.release_dc(pbuffer_, dc_);
        extensions_.destroy_pbuffer(pbuffer_);
    }

    bool make_current() const noexcept override {
        return context_ != nullptr &&
               (wgl_.current_context() == context_ || wgl_.make_current(dc_, context_) != FALSE);
    }

private:
    Wgl wgl_;
    WglExtensions extensions_;
    HPBUFFERARB pbuffer_;
    HDC dc_;
    HGLRC context_ = nullptr;
};

/// Null if the driver lacks what it takes.
std::shared_ptr<WglContext> create_context() {
    const Wgl wgl;
    const Starter starter(wgl);
    if (!starter.make_current())
        return nullptr;
    const WglExtensions extensions;
    if (!extensions.choose_format || !extensions.create_pbuffer || !extensions.create_context)
        return nullptr;
    constexpr std::array wanted{WGL_DRAW_TO_PBUFFER_ARB, 1, WGL_SUPPORT_OPENGL_ARB, 1, 0};
    int format = 0;
    UINT count = 0;
    extensions.choose_format(starter.dc(), wanted.data(), nullptr, 1, &format, &count);
    constexpr int no_attributes = 0;
    HPBUFFERARB pbuffer =
        count > 0 ? extensions.create_pbuffer(starter.dc(), format, 1, 1, &no_attributes) : nullptr;
    return pbuffer ? std::make_shared<WglContext>(wgl, extensions, pbuffer) : nullptr;
}

std::shared_ptr<Device> open_device() {
    const std::shared_ptr<WglContext> context = create_context();
    return context && context->make_current() ? std::make_shared<Device>(any_function, context, 0)
                                              : nullptr;
}

} // namespace

bool has_opengl_library() {
    return system_function("wglGetProcAddress") != nullptr;
}

/// WGL cannot choose among GPUs: Windows' graphics settings do that for each program.
std::vector<Adapter> list_adapters() {
    if (!has_opengl_library())
        fail(ErrorCode::no_device, "OpenGL 4.5 is needed, but this Windows has no opengl32.dll");
    return {{.open = open_device}};
}

std::string_view source_of_mesa() {
    return "its opengl32.dll goes beside the program";
}

} // namespace isomarch::gl
