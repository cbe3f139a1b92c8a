#include "engine/cli/bench/buffer_pass.hpp"

#include "compute/gl/scope.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::bench {

void run_buffer_pass(gl::Device& device, const gl::Program& pass, const gl::Buffer& data,
                     const gl::Buffer& output, GLbitfield barriers) {
    constexpr std::size_t bytes_per_group = std::size_t{256} * 8 * 16; // Invocations of 8 uvec4s.
    const std::size_t step =
        std::min(data.size(), std::bit_floor(device.limits.storage_block_bytes));
    gl::Scope scope(device);
    for (std::size_t offset = 0; offset < data.size(); offset += step) {
        scope.provide({{"Data", data.range(offset, step)},
                       {"Copy", output.range(offset, step)},
                       {"Sink", output.whole()}});
        scope.dispatch(pass, {step / bytes_per_group, 1, 1});
    }
    scope.gl.MemoryBarrier(barriers);
}

} // namespace isomarch::bench
