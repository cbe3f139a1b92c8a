#include "compute/gl/device.hpp"
#include "tests/support/catch.hpp"
#include "viewer/model/workspace/workspace.hpp"
#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

namespace isomarch::test {
namespace {

/// Leaves the hint, for the windows that follow.
bool can_ask_for_resets_through(int api) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* const probe = glfwCreateWindow(1, 1, "", nullptr, nullptr);
    const bool is_granted =
        probe != nullptr &&
        glfwGetWindowAttrib(probe, GLFW_CONTEXT_ROBUSTNESS) == GLFW_LOSE_CONTEXT_ON_RESET;
    glfwDestroyWindow(probe);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
    return is_granted;
}

} // namespace

TEST_CASE("the window's contexts ask to be told of a reset, which ends the workspace") {
    // On Xvfb, GLX lets no context ask. Mesa's EGL does, and NVIDIA's opens no window there.
    const bool can_ask = can_ask_for_resets_through(GLFW_EGL_CONTEXT_API) ||
                         can_ask_for_resets_through(GLFW_NATIVE_CONTEXT_API);
    const auto check_asks = [&](const Context& context) {
        CHECK((can_ask || !context.is_software()));
        CHECK(gl::get_integer(gl::device_of(context).api(), GL_RESET_NOTIFICATION_STRATEGY) ==
              (can_ask ? GL_LOSE_CONTEXT_ON_RESET : GL_NO_RESET_NOTIFICATION));
    };
    viewer::Window window(glm::ivec2(480, 360), false);
    {
        viewer::Workspace workspace(viewer::current_context(), {});
        check_asks(workspace.context);
        workspace.poll();
        const_cast<gl::Api&>(gl::device_of(workspace.context).api()).GetGraphicsResetStatus = [] {
            return GLenum{GL_GUILTY_CONTEXT_RESET};
        };
        check_error([&] { workspace.poll(); }, ErrorCode::device_lost, "was lost");
    }
    window.with_spare_context(check_asks);
}

} // namespace isomarch::test
