#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/program.hpp"

namespace isomarch::bench {

/// Runs fill_buffer, read_buffer or copy_buffer over all of `data`, whose size is a power of two,
/// and then issues `barriers`. `output` is the copy or the sink, if the shader has one.
void run_buffer_pass(gl::Device& device, const gl::Program& pass, const gl::Buffer& data,
                     const gl::Buffer& output, GLbitfield barriers);

} // namespace isomarch::bench
