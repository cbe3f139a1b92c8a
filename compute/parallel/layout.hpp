#pragma once

#include "compute/gl/buffer.hpp"

#include <glm/fwd.hpp>

namespace isomarch::parallel {

using glm::uint;

#include "compute/parallel/append_header.glsl"
#include "compute/parallel/tile_layout.glsl"

static_assert(sizeof(IsomarchAppendHeader) == gl::range_alignment);

/// Orders a shader's writes to a buffer before whatever the host does with it next.
inline constexpr GLbitfield any_buffer_use =
    GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT |
    GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
    GL_PIXEL_BUFFER_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT |
    GL_TRANSFORM_FEEDBACK_BARRIER_BIT | GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT;

} // namespace isomarch::parallel
