#include "viewer/window.hpp"

#include "compute/base/fail.hpp"

#include <GLFW/glfw3.h>
#include <glm/common.hpp>

#include <limits>
#include <utility>

namespace isomarch::viewer {
namespace {

[[noreturn]] void fail_in_glfw(const char* what, const char* way_out) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail(ErrorCode::no_device, "{} ({}); {}", what, cause ? cause : "GLFW gives no cause", way_out);
}

glm::ivec2 size_for_screen() {
    glm::vec2 size(1440, 900);
    if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor()) {
        glm::vec2 scale(1);
        glm::ivec2 room(0);
        glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0 && room.y > 0)
            size = glm::min(size * scale, glm::vec2(room) * 0.94F);
    }
    return size;
}

void post(GLFWwindow* window, Event event) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events.push_back(std::move(event));
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE)
        fail_in_glfw("cannot open a window", "without a display, use isomarch mesh or xvfb-run");
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::optional<glm::ivec2> size, bool is_visible)
    : spare_(create({1, 1}, false)), window_(create(size.value_or(size_for_screen()), is_visible)) {
    glfwSetWindowSizeLimits(handle(), 480, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle());
    glfwSwapInterval(is_visible ? 1 : 0);
    listen();
}

Window::Owned Window::create(glm::ivec2 size, bool is_visible) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, int(is_visible));
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "isomarch-viewer");
    Owned window(nullptr, glfwDestroyWindow);
    // Only a context that asks is told of a reset, and not every driver lets it ask.
    for (const int on_reset : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, on_reset);
        if (!window)
            window.reset(glfwCreateWindow(size.x, size.y, "Isomarch", nullptr, nullptr));
    }
    if (!window)
        fail_in_glfw("cannot get an OpenGL 4.5 window",
                     "update the driver, or set LIBGL_ALWAYS_SOFTWARE=1 to use Mesa's software");
    return window;
}

void Window::listen() {
    using enum Event::Kind;
    GLFWwindow* const self = handle();
    glfwSetWindowUserPointer(self, this);
    glfwSetCursorPosCallback(self, [](GLFWwindow* window, double x, double y) {
        post(window, {.kind = move, .amount = {x, y}});
    });
    glfwSetCursorEnterCallback(self, [](GLFWwindow* window, int has_entered) {
        glm::dvec2 place(std::numeric_limits<float>::lowest()); // Nowhere, to ImGui.
        if (has_entered == GLFW_TRUE || glfwGetMouseButton(window, 0) == GLFW_PRESS ||
            glfwGetMouseButton(window, 1) == GLFW_PRESS ||
            glfwGetMouseButton(window, 2) == GLFW_PRESS)
            glfwGetCursorPos(window, &place.x, &place.y);
        post(window, {.kind = move, .amount = place});
    });
    glfwSetMouseButtonCallback(self, [](GLFWwindow* window, int code, int action, int modifiers) {
        post(window, {button, code, action, modifiers});
    });
    glfwSetScrollCallback(self, [](GLFWwindow* window, double x, double y) {
        post(window, {.kind = scroll, .amount = {x, y}});
    });
    glfwSetKeyCallback(self, [](GLFWwindow* window, int code, int, int action, int modifiers) {
        post(window, {key, code, action, modifiers});
    });
    glfwSetCharCallback(
        self, [](GLFWwindow* window, unsigned code) { post(window, {character, int(code)}); });
    glfwSetDropCallback(self, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) // One slice of several stands for its series.
            post(window, {.kind = drop, .path = paths[0]});
    });
    glfwSetWindowRefreshCallback(self, [](GLFWwindow* window) { post(window, {}); });
    glfwSetFramebufferSizeCallback(self, [](GLFWwindow* window, int, int) { post(window, {}); });
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

bool Window::is_iconified() const {
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != GLFW_FALSE;
}

bool Window::take_close_request() const {
    const bool is_asked = glfwWindowShouldClose(handle()) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return is_asked;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(handle(), title.c_str());
}

void Window::present() const {
    glfwSwapBuffers(handle());
}

void Window::wait(double seconds) const {
    if (seconds > 0 && events.empty())
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
}

void Window::with_spare_context(const std::function<void(const Context&)>& work) {
    const std::scoped_lock lock(spare_mutex_);
    const Owned current(spare_.get(), [](GLFWwindow*) { glfwMakeContextCurrent(nullptr); });
    glfwMakeContextCurrent(current.get());
    work(current_context());
}

Context current_context() {
    return Context::attach(glfwGetProcAddress);
}

} // namespace isomarch::viewer
