#pragma once

#include "compute/gl/buffer.hpp"
#include "tests/support/gpu.hpp"

#include <isomarch/buffer_slice.hpp>

#include <cstdint>
#include <vector>

namespace isomarch::test {

using Words = std::vector<std::uint32_t>;

inline gl::Buffer host_buffer(const Words& words) {
    gl::Buffer buffer(gl::device_of(gpu()), "of the host", words.size() * 4, gl::BufferUse::upload);
    buffer.write(std::as_bytes(std::span(words)));
    return buffer;
}

inline BufferSlice whole(const gl::Buffer& buffer) {
    return {buffer.name(), 0, buffer.size()};
}

template <typename T = std::uint32_t>
std::vector<T> contents(const BufferSlice& slice) {
    std::vector<T> values(slice.size / sizeof(T));
    // NVIDIA's driver keeps a stale copy of a buffer of commands that has been read directly.
    const gl::Buffer copy(gl::device_of(gpu()), "copy", slice.size);
    copy.copy_from({slice.buffer, slice.offset, slice.size});
    host_gl().GetNamedBufferSubData(copy.name(), 0, GLsizeiptr(slice.size), values.data());
    return values;
}

} // namespace isomarch::test
