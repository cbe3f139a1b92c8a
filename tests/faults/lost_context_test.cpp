#include "compute/base/system/platform.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/renderer.hpp>
#include <isomarch/terrain.hpp>

#define EGL_NO_X11
#include <glad/egl.h>

#include <utility>

namespace isomarch::test {
namespace {

constexpr const char* sphere = "float map(vec3 p) { return length(p) - 0.5; }";

template <typename Function>
Function egl(const char* name) {
    return reinterpret_cast<Function>(platform::driver_function(platform::Driver::opengl, name));
}

/// As after a reset, no OpenGL function does anything from now on, and no query is answered.
void silence_context() {
    EGLDisplay display = egl<PFNEGLGETCURRENTDISPLAYPROC>("eglGetCurrentDisplay")();
    egl<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display, nullptr, nullptr, nullptr);
}

GLenum reset_status = GL_NO_ERROR;

GLenum GLAD_API_PTR report_reset_once() {
    return std::exchange(reset_status, GL_NO_ERROR);
}

void check_lost(const std::function<void()>& call) {
    check_error(call, ErrorCode::device_lost, "was lost");
}

void check_each_use(const Context& context, const std::function<void()>& lose) {
    const Volume volume = ball(12, 4);
    const FieldShader shader(context, sphere);
    Field field(context, volume);
    Surface surface(context);
    surface.extract(field);
    const Pending<Mesh> mesh = surface.read_async();
    std::optional<Renderer> renderer;
    if (context.backend() == Backend::opengl)
        renderer.emplace(context);
    AppendBuffer items(context, 4, 10);
    Terrain terrain(context);
    terrain.load({0, 0, 0});
    terrain.update();
    Terrain idle(context);

    lose();
    check_lost([&] { surface.extract(field); });
    check_lost([&] { surface.extract(field, {.mode = ExtractMode::per_frame}); });
    check_lost([&] { surface.read(); });
    check_lost([&] { mesh.ready(); });
    check_lost([&] { mesh.get(); });
    check_lost([&] { field.update({}, volume); });
    check_lost([&] { field.update(shader); });
    if (renderer)
        check_lost([&] { renderer->draw(surface, {}); });
    check_lost([&] { items.read_counts(); });
    check_lost([&] { terrain.edit(SphereBrush{}); });
    check_lost([&] { terrain.update(); });
    check_lost([&] { terrain.finish(); });
    check_lost([&] { idle.update(); });
    check_lost([&] { const Field made(context, volume); });
    check_lost([&] { const FieldShader made(context, sphere); });
    check_lost([&] { const Surface made(context); });
    check_lost([&] { const Terrain made(context); });
}

} // namespace

TEST_CASE("every use of a lost context is an error, and its objects can still be destroyed") {
    if (gpu().backend() == Backend::opengl) {
        const Context owner = Context::headless();
        check_each_use(Context::attach(egl<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress")),
                       silence_context);
        return;
    }
    const auto in_use = [] {
        std::erase_if(vulkan_objects, [](const auto& kind) { return kind.second == 0; });
        return vulkan_objects;
    };
    const auto before = in_use();
    const Spying spying;
    // Commands that cannot be submitted are as good as lost.
    bool& fault = GENERATE(true, false) ? spy.is_lost : spy.refuses_submits;
    check_each_use(fresh_gpu(), [&] { fault = true; });
    CHECK(in_use() == before);
}

TEST_CASE("a reset that the driver reports once is remembered, and a new context works") {
    const Volume volume = ball(12, 4);
    {
        const Context context = fresh_gpu();
        const Field field(context, volume);
        Surface surface(context);
        if (context.backend() == Backend::opengl)
            const_cast<gl::Api&>(gl::device_of(context).api()).GetGraphicsResetStatus =
                report_reset_once;
        reset_status = GL_UNKNOWN_CONTEXT_RESET;
        {
            const Spying once({.is_lost = true});
            check_lost([&] { surface.extract(field); });
        }
        check_lost([&] { surface.extract(field); });
    }
    const Context context = fresh_gpu();
    CHECK(Surface(context).extract(Field(context, volume)).triangles > 0);
}

TEST_CASE("a headless context asks to be told of resets", "[opengl]") {
    CHECK(gl::get_integer(host_gl(), GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET);
}

} // namespace isomarch::test
