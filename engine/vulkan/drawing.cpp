#include "compute/vulkan/device.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/terrain/terrain_state.hpp"
#include "engine/terrain/world/world_state.hpp"

#include <isomarch/vulkan.hpp>

namespace isomarch::vulkan {
namespace {

DrawBuffers for_vulkan(const Context& context, const MeshLayout& layout) {
    vk::device_of(context);
    const auto handle = [](const gpu::Buffer& buffer) { return vk::buffer_of(buffer.whole()); };
    const auto three_floats_at = [&](std::size_t offset) {
        return Attribute{handle(layout.storage.vertices()), offset, sizeof(GridVertex),
                         VK_FORMAT_R32G32B32_SFLOAT};
    };
    DrawBuffers buffers{.position = three_floats_at(offsetof(GridVertex, position)),
                        .normal = three_floats_at(offsetof(GridVertex, normal)),
                        .index_buffer = handle(layout.storage.indices()),
                        .command_buffer = handle(layout.commands),
                        .command_count = std::uint32_t(layout.command_count),
                        .command_stride = sizeof(march::DrawCommand),
                        .generation = layout.generation()};
    if (layout.chunk_origins)
        buffers.chunk_origin = {handle(*layout.chunk_origins), 0, chunk_origin_bytes,
                                VK_FORMAT_R32G32B32_SINT};
    const auto extra_at = [&](std::size_t offset, VkFormat format) {
        return Attribute{handle(layout.storage.extras()), offset,
                         std::uint32_t(size_of(layout.storage.extra())), format};
    };
    if (layout.storage.extra() == VertexExtra::color) {
        buffers.color = extra_at(offsetof(VertexColor, color), VK_FORMAT_R32G32B32_SFLOAT);
        buffers.value = extra_at(offsetof(VertexColor, value), VK_FORMAT_R32_SFLOAT);
    } else if (layout.storage.extra() == VertexExtra::materials) {
        buffers.material_indices =
            extra_at(offsetof(VertexMaterials, indices), VK_FORMAT_R8G8B8A8_UINT);
        buffers.material_weights =
            extra_at(offsetof(VertexMaterials, weights), VK_FORMAT_R8G8B8A8_UNORM);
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
    return for_vulkan(state.context, state.pool.layout());
}

DrawBuffers buffers(const World& world) {
    const auto& state = detail::Access::state(world);
    return for_vulkan(state.context, state.draws.all());
}

DrawBuffers culled_buffers(World& world, const Matrix4& world_to_clip) {
    auto& state = detail::Access::state(world);
    return for_vulkan(state.context, state.culled(world_to_clip));
}

} // namespace isomarch::vulkan
