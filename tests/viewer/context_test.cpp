#include "compute/gl/device.hpp"
#include "tests/support/catch.hpp"
#include "viewer/model/workspace/workspace.hpp"
#include "viewer/window.hpp"

#include <GLFW/glfw3.h>

namespace isomarch::test {

TEST_CASE("the window's contexts ask to be told of a reset, which ends the workspace") {
    const auto check_asks = [](const Context& context) {
        CHECK(gl::get_integer(gl::device_of(context).api(), GL_RESET_NOTIFICATION_STRATEGY) ==
              GL_LOSE_CONTEXT_ON_RESET);
    };
    // Mesa's software driver lets a context ask through EGL, and not through GLX.
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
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
