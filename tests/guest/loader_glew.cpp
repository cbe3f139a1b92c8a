#include "tests/guest/loader.hpp"

#include <GL/glew.h>

namespace isomarch::test {

bool load_host_functions(Context::Function (* /*get_proc_address*/)(const char*)) {
    glewInit(); // Under EGL it reports that there is no GLX, after it has loaded OpenGL.
    return GLEW_VERSION_4_5 != 0;
}

std::uint32_t read_word(unsigned buffer, std::size_t offset) {
    std::uint32_t word = 0;
    glGetNamedBufferSubData(buffer, GLintptr(offset), sizeof(word), &word);
    return word;
}

} // namespace isomarch::test
