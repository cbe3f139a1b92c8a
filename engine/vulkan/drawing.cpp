#include "compute/vulkan/device.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/terrain/terrain_state.hpp"

#include <isomarch/vulkan.hpp>

namespace isomarch::vulkan {
namespace {

DrawBuffers for_vulkan(const Context& context, const MeshLayout& layout) {
    vk::device_of(context);
    const auto handle = [](const gpu::Buffer& buffer) { return vk::buffer_of(buffer.whole()); };
    const auto three_floats_at = [&](std::size_t offset) {
        return Attribute{handle(layout.vertices), offset, sizeof(GridVertex),
                         VK_FORMAT_R32G32B32_SFLOAT};
    };
    DrawBuffers buffers{.position = three_floats_at(offsetof(GridVertex, position)),
                        .normal = three_floats_at(offsetof(GridVertex, normal)),
                        .index_buffer = handle(layout.indices),
                        .command_buffer = handle(layout.commands),
                        .command_count = std::uint32_t(layout.command_count),
                        .command_stride = sizeof(march::DrawCommand),
                        .generation = layout.generation()};
    if (layout.chunk_origins)
        buffers.chunk_origin = {handle(*layout.chunk_origins), 0, chunk_origin_bytes,
                                VK_FORMAT_R32G32B32_SINT};
    if (layout.colors) {
        buffers.color = {handle(*layout.colors), offsetof(VertexColor, color), sizeof(VertexColor),
                         VK_FORMAT_R32G32B32_SFLOAT};
        buffers.value = {handle(*layout.colors), offsetof(VertexColor, value), sizeof(VertexColor),
                         VK_FORMAT_R32_SFLOAT};
    }
    return buffers;
}

} // namespace

DrawBuffers buffers(const Surface& surface) {
    const auto& state = detail::Access::state(surface);
    return for_vulkan(state.context, state.layout());
}

DrawBuffers buffers(const Terrain& terrain) {
    const auto& state = detail::Access::state(terrain);
    return for_vulkan(state.context, state.meshes.pool().layout());
}

} // namespace isomarch::vulkan
