#include "engine/extract/mesh_layout.hpp"

#include "compute/gl/device.hpp"
#include "compute/march/common/layout.hpp"

#include <algorithm>

namespace isomarch {

std::uint64_t MeshLayout::generation() const {
    return std::max({storage.vertices().generation(), storage.indices().generation(),
                     storage.extras().generation(), commands.generation(),
                     chunk_origins ? chunk_origins->generation() : 0});
}

MeshBuffers for_opengl(const Context& context, const MeshLayout& layout) {
    gl::device_of(context);
    const auto name = [](const gpu::Buffer& buffer) { return gl::name_of(buffer.whole()); };
    const auto three_floats_at = [&](std::size_t offset) {
        return AttributeLayout{name(layout.storage.vertices()), offset, sizeof(GridVertex), 3,
                               GL_FLOAT};
    };
    MeshBuffers buffers{.position = three_floats_at(offsetof(GridVertex, position)),
                        .normal = three_floats_at(offsetof(GridVertex, normal)),
                        .index_buffer = name(layout.storage.indices()),
                        .index_type = GL_UNSIGNED_INT,
                        .command_buffer = name(layout.commands),
                        .command_count = layout.command_count,
                        .command_stride = sizeof(march::DrawCommand),
                        .generation = layout.generation()};
    if (layout.chunk_origins)
        buffers.chunk_origin = {name(*layout.chunk_origins), 0, chunk_origin_bytes, 3, GL_INT};
    const auto extra_at = [&](std::size_t offset, int components, GLenum type) {
        return AttributeLayout{name(layout.storage.extras()), offset,
                               int(size_of(layout.storage.extra())), components, type};
    };
    if (layout.storage.extra() == VertexExtra::color) {
        buffers.color = extra_at(offsetof(VertexColor, color), 3, GL_FLOAT);
        buffers.value = extra_at(offsetof(VertexColor, value), 1, GL_FLOAT);
    } else if (layout.storage.extra() == VertexExtra::materials) {
        buffers.material_indices =
            extra_at(offsetof(VertexMaterials, indices), 4, GL_UNSIGNED_BYTE);
        buffers.material_weights =
            extra_at(offsetof(VertexMaterials, weights), 4, GL_UNSIGNED_BYTE);
        buffers.material_weights.normalized = true;
    }
    return buffers;
}

} // namespace isomarch
