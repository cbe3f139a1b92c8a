#pragma once

#include "compute/gpu/device.hpp"

namespace isomarch::bench {

/// Runs fill_buffer, read_buffer or copy_buffer over all of `data`, whose size is a power of two,
/// and then a barrier for `uses`. `output` is the copy or the sink, if the shader has one.
void run_buffer_pass(gpu::Device& device, const gpu::Program& pass, const gpu::Buffer& data,
                     const gpu::Buffer& output, gpu::Use uses);

} // namespace isomarch::bench
