#include "tests/guest/loader.hpp"

#include <glad/gl.h>

namespace isomarch::test {

bool load_host_functions(Context::Function (*get_proc_address)(const char*)) {
    return gladLoadGL(get_proc_address) != 0;
}

std::uint32_t read_word(unsigned buffer, std::size_t offset) {
    std::uint32_t word = 0;
    glGetNamedBufferSubData(buffer, GLintptr(offset), sizeof(word), &word);
    return word;
}

} // namespace isomarch::test
