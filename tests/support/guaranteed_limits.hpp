#pragma once

#include "compute/gl/device.hpp"

namespace isomarch::test {

/// Ends the test program at a binding or a dispatch beyond the device's limits or what OpenGL 4.5
/// guarantees, which real drivers forgive. Serves one device per program.
void hold_to_guaranteed_limits(gl::Device& device);

} // namespace isomarch::test
