#include "engine/cli/bench/bandwidth/buffer_pass.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::bench {

void run_buffer_pass(gpu::Device& device, const gpu::Program& pass, const gpu::Buffer& data,
                     const gpu::Buffer& output, gpu::Use uses) {
    constexpr std::size_t bytes_per_group = std::size_t{256} * 8 * 16; // Invocations of 8 uvec4s.
    const std::size_t step =
        std::min(data.size(), std::bit_floor(device.limits.storage_block_bytes));
    const auto commands = device.record();
    for (std::size_t offset = 0; offset < data.size(); offset += step) {
        commands->provide({{"Data", data.range(offset, step)},
                           {"Copy", output.range(offset, step)},
                           {"Sink", output.whole()}});
        commands->dispatch(pass, {step / bytes_per_group, 1, 1});
        commands->barrier(uses);
    }
}

} // namespace isomarch::bench
