#include "engine/extract/mesh_layout.hpp"

#include "compute/gl/device.hpp"
#include "compute/march/common/layout.hpp"
#include "engine/field/paint/painters.hpp"

#include <algorithm>

namespace isomarch {

std::uint64_t MeshLayout::generation() const {
    return std::max({vertices.generation(), indices.generation(), commands.generation(),
                     chunk_origins ? chunk_origins->generation() : 0,
                     colors ? colors->generation() : 0});
}

MeshBuffers for_opengl(const Context& context, const MeshLayout& layout) {
    gl::device_of(context);
    const auto name = [](const gpu::Buffer& buffer) { return gl::name_of(buffer.whole()); };
    const auto three_floats_at = [&](std::size_t offset) {
        return AttributeLayout{name(layout.vertices), offset, sizeof(GridVertex), 3, GL_FLOAT};
    };
    MeshBuffers buffers{.position = three_floats_at(offsetof(GridVertex, position)),
                        .normal = three_floats_at(offsetof(GridVertex, normal)),
                        .index_buffer = name(layout.indices),
                        .index_type = GL_UNSIGNED_INT,
                        .command_buffer = name(layout.commands),
                        .command_count = layout.command_count,
                        .command_stride = sizeof(march::DrawCommand),
                        .generation = layout.generation()};
    if (layout.chunk_origins)
        buffers.chunk_origin = {name(*layout.chunk_origins), 0, chunk_origin_bytes, 3, GL_INT};
    if (layout.colors) {
        const unsigned colors = name(*layout.colors);
        buffers.color = {colors, offsetof(VertexColor, color), sizeof(VertexColor), 3, GL_FLOAT};
        buffers.value = {colors, offsetof(VertexColor, value), sizeof(VertexColor), 1, GL_FLOAT};
    }
    return buffers;
}

} // namespace isomarch
