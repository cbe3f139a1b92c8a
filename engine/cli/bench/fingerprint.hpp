#pragma once

#include <isomarch/surface.hpp>

#include <cstdint>

namespace isomarch::bench {

/// A hash of the triangles that a surface draws, whatever their order and numbering. Waits.
std::uint32_t fingerprint(const Surface& surface);

} // namespace isomarch::bench
