#pragma once

#include "engine/extract/mesh_storage.hpp"

#include <isomarch/mesh_buffers.hpp>

namespace isomarch {

/// The buffers that a mesh is drawn from, before they are put in the terms of an API. Beside
/// the storage they hold march::DrawCommand and, for chunks, `ivec4` origins.
struct MeshLayout {
    const MeshStorage& storage;
    const gpu::Buffer& commands;
    int command_count = 1;
    const gpu::Buffer* chunk_origins = nullptr;

    std::uint64_t generation() const;
};

inline constexpr std::size_t chunk_origin_bytes = 4 * sizeof(std::int32_t);

/// Throws unless the context is of OpenGL.
MeshBuffers for_opengl(const Context& context, const MeshLayout& layout);

} // namespace isomarch
