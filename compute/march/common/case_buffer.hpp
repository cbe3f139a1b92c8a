#pragma once

#include "compute/gl/buffer.hpp"

namespace isomarch::march {

/// The case table as cases.glsl reads it, uploaded once per device.
gl::BufferRange case_buffer(gl::Device& device);

} // namespace isomarch::march
