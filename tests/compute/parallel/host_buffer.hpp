#pragma once

#include "tests/support/gpu.hpp"

#include <isomarch/buffer_slice.hpp>

#include <cstdint>
#include <vector>

namespace isomarch::test {

using Words = std::vector<std::uint32_t>;

inline gpu::Buffer host_buffer(const Words& words) {
    gpu::Buffer buffer(device(), "of the host", words.size() * 4);
    buffer.write(std::as_bytes(std::span(words)));
    return buffer;
}

inline BufferSlice part(const gpu::Buffer& buffer, std::size_t offset, std::size_t size) {
    return to_slice(device(), buffer.range(offset, size));
}

inline BufferSlice whole(const gpu::Buffer& buffer) {
    return part(buffer, 0, buffer.size());
}

template <typename T = std::uint32_t>
std::vector<T> contents(const BufferSlice& slice) {
    return contents<T>(to_range(device(), slice));
}

} // namespace isomarch::test
