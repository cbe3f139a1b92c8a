#pragma once

#include "compute/gpu/buffer.hpp"

namespace isomarch::march {

/// The case table as cases.glsl reads it, uploaded once per device.
gpu::BufferRange case_buffer(gpu::Device& device);

} // namespace isomarch::march
