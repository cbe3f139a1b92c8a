#include "compute/gl/fence.hpp"

#include "compute/base/fail.hpp"

namespace isomarch::gl {

Fence::Fence(Device& device)
    : sync_(device.api().FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), Delete{&device}) {}

void Fence::wait() const {
    constexpr GLuint64 second = 1'000'000'000;
    while (!wait_for(second)) {
    }
}

bool Fence::wait_for(GLuint64 nanoseconds) const {
    Device& device = *sync_.get_deleter().device;
    const GLenum result =
        device.api().ClientWaitSync(sync_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds);
    // After a reset every fence counts as passed, though the work before it never ran.
    device.require_not_lost();
    if (result == GL_WAIT_FAILED)
        fail(ErrorCode::device_lost, "waiting for {} failed; create a new OpenGL context",
             device.renderer());
    return result != GL_TIMEOUT_EXPIRED;
}

} // namespace isomarch::gl
