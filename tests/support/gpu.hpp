#pragma once

#include "compute/gl/device.hpp"

#include "compute/gpu/readback.hpp"
#include "tests/support/spy.hpp"

#include <isomarch/context.hpp>

#include <vector>

namespace isomarch::test {

/// A new context, of OpenGL unless ISOMARCH_TEST_BACKEND is `vulkan`. The spy sees its calls, and
/// an error message ends the program. It throws if there is none, so tests fail, not skip.
Context fresh_gpu();

/// The one that the tests of a program share, held to OpenGL's guaranteed limits.
const Context& gpu();
gpu::Device& device();

/// Waits for what a range of its buffers holds.
template <typename T = std::uint32_t>
std::vector<T> contents(const gpu::BufferRange& range) {
    const gpu::Readback copy = gpu::read_back(device(), range);
    const auto values = copy.get<T>();
    return {values.begin(), values.end()};
}

/// Its functions, for tests that act as a host of OpenGL.
const gl::Api& host_gl();

/// Ends the test program at the first OpenGL debug message of type error in a context.
void abort_on_gl_errors(const Context& context);

/// Under these a small grid takes the passes and dispatches of a large one.
inline constexpr gpu::Limits all_grids_large{
    .small_dispatch_groups = 0, .direct_dispatch_groups = 0, .sparse_brick_triangles = ~0U};

/// Lowers the limits of `gpu()` for as long as it lives.
class LoweredLimits {
public:
    explicit LoweredLimits(const gpu::Limits& limits);
    LoweredLimits(const LoweredLimits&) = delete;
    LoweredLimits& operator=(const LoweredLimits&) = delete;
    ~LoweredLimits();

private:
    gpu::Limits original_;
};

} // namespace isomarch::test
