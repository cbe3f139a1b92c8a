#pragma once

#include <isomarch/volume.hpp>

// The fields of workloads.glsl, sampled without OpenGL on cubes of `size` samples a side.

namespace isomarch::bench {

Volume sphere_volume(int size);

/// With a period of 64 samples.
Volume gyroid_volume(int size);

/// The same times 20,000, in 16-bit integers.
Volume integer_gyroid_volume(int size);

} // namespace isomarch::bench
