#pragma once

#include "compute/gl/device.hpp"

namespace isomarch::test {

/// Lowers a device's limits to those that OpenGL 4.5 guarantees, and ends the test program at a
/// binding or a dispatch beyond them, which real drivers forgive. Serves one device per program.
void hold_to_guaranteed_limits(gl::Device& device);

} // namespace isomarch::test
