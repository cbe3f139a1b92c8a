#pragma once

#include "compute/gpu/buffer.hpp"

#include <glm/fwd.hpp>

namespace isomarch::parallel {

using glm::uint;

#include "compute/parallel/append_header.glsl"
#include "compute/parallel/tile_layout.glsl"

static_assert(sizeof(IsomarchAppendHeader) == gpu::range_alignment);

} // namespace isomarch::parallel
