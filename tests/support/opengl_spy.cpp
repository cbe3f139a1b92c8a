#include "tests/support/opengl_spy.hpp"

#include "tests/support/spy.hpp"

namespace isomarch::test {

void spy_on(gl::Device& device) {
    auto& table = const_cast<gl::Api&>(device.api());
    static const gl::Api driver = table;

    table.DispatchCompute = [](GLuint x, GLuint y, GLuint z) {
        ++spy.dispatches;
        driver.DispatchCompute(x, y, z);
    };
    table.ClientWaitSync = [](GLsync sync, GLbitfield flags, GLuint64 timeout) -> GLenum {
        spy.waits += int(timeout > 0);
        return spy.gpu_lags && timeout == 0 ? GL_TIMEOUT_EXPIRED
                                            : driver.ClientWaitSync(sync, flags, timeout);
    };
    table.CreateShaderProgramv = [](GLenum stage, GLsizei count, const GLchar* const* texts) {
        ++spy.compilations;
        return driver.CreateShaderProgramv(stage, count, texts);
    };
    // A driver that is out of memory leaves the object without storage.
    table.NamedBufferStorage = [](GLuint buffer, GLsizeiptr size, const void* data,
                                  GLbitfield flags) {
        if (spy.grants_allocation())
            driver.NamedBufferStorage(buffer, size, data, flags);
    };
    table.TextureStorage3D = [](GLuint texture, GLsizei levels, GLenum format, GLsizei x, GLsizei y,
                                GLsizei z) {
        if (spy.grants_allocation())
            driver.TextureStorage3D(texture, levels, format, x, y, z);
    };
}

} // namespace isomarch::test
