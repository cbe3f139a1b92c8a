#pragma once

#include <cstddef>

namespace isomarch {

/// Some bytes of an OpenGL buffer, in the terms of glBindBufferRange. It owns nothing.
struct BufferSlice {
    unsigned buffer = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
};

} // namespace isomarch
