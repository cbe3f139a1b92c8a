#pragma once

#include "compute/gl/buffer.hpp"

namespace isomarch::march {

/// The buffer holds all cases twice, the second time with their triangles reversed.
inline constexpr unsigned first_mirrored_case = 256;

/// The case table as cases.glsl reads it, uploaded once per device.
gl::BufferRange case_buffer(gl::Device& device);

} // namespace isomarch::march
