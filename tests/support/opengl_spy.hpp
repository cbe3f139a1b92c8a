#pragma once

#include "compute/gl/device.hpp"

namespace isomarch::test {

/// Has a device's calls pass by the `spy`.
void spy_on(gl::Device& device);

} // namespace isomarch::test
