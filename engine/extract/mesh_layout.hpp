#pragma once

#include "compute/gpu/buffer.hpp"

#include <isomarch/mesh_buffers.hpp>

namespace isomarch {

/// The buffers that a mesh is drawn from, before they are put in the terms of an API. They hold
/// GridVertex, 32-bit indices, march::DrawCommand and, for a terrain, `ivec4` origins.
struct MeshLayout {
    const gpu::Buffer& vertices;
    const gpu::Buffer& indices;
    const gpu::Buffer& commands;
    int command_count = 1;
    const gpu::Buffer* chunk_origins = nullptr;
    /// Of VertexColor.
    const gpu::Buffer* colors = nullptr;

    std::uint64_t generation() const;
};

inline constexpr std::size_t chunk_origin_bytes = 4 * sizeof(std::int32_t);

/// Throws unless the context is of OpenGL.
MeshBuffers for_opengl(const Context& context, const MeshLayout& layout);

} // namespace isomarch
