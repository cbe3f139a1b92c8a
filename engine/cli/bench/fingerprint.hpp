#pragma once

#include <isomarch/surface.hpp>

#include <cstdint>

namespace isomarch::bench {

/// A hash of the triangles that a surface draws, equal for all methods. It is computed on the GPU,
/// since the largest meshes take gigabytes. Waits.
std::uint32_t fingerprint(const Surface& surface);

} // namespace isomarch::bench
