#include "engine/extract/mesh_copy.hpp"

#include "engine/extract/delivery.hpp"

#include <algorithm>
#include <utility>

namespace isomarch {
namespace {

constexpr std::size_t vertices_offset = sizeof(march::DrawCommand);

const march::DrawCommand& command_in(const gpu::Readback& contents) {
    return contents.get<march::DrawCommand>(0, 1).front();
}

Mesh mesh_in(const MeshCopy& copy) {
    const Affine& to_world = copy.settled_to_world();
    if (!copy.has_copies) {
        Mesh mesh = to_world_space(copy.vertices(), copy.triangles(), to_world);
        set_extras(mesh, copy.extra, copy.extras());
        return mesh;
    }
    const GridMesh merged = merge_copies(copy.vertices(), copy.triangles());
    Mesh mesh = to_world_space(merged.vertices, merged.triangles, to_world);
    if (const std::size_t size = size_of(copy.extra); size > 0) {
        // Merging keeps the order of the triangles, so those say what became of what.
        const std::span own_triangles = copy.triangles();
        const std::span own_extras = copy.extras();
        std::vector<std::byte> extras(merged.vertices.size() * size);
        for (std::size_t index = 0; index < own_triangles.size(); ++index)
            for (int corner = 0; corner < 3; ++corner)
                std::ranges::copy(own_extras.subspan(own_triangles[index][corner] * size, size),
                                  &extras[merged.triangles[index][corner] * size]);
        set_extras(mesh, copy.extra, extras);
    }
    return mesh;
}

} // namespace

MeshCopy start_copy(gpu::Device& device, const MeshLocation& mesh, const Affine& to_world,
                    bool has_copies, std::optional<gpu::Readback> spare) {
    const gpu::BufferRange vertices = mesh.storage.vertices().range(
        mesh.first.x * sizeof(GridVertex), mesh.count.x * sizeof(GridVertex));
    const gpu::BufferRange triangles = mesh.storage.indices().range(
        mesh.first.y * sizeof(Triangle), mesh.count.y * sizeof(Triangle));
    const gpu::BufferRange extras = mesh.storage.extras().range(mesh.first.x * size_of(mesh.extra),
                                                                mesh.count.x * size_of(mesh.extra));
    const std::size_t triangles_offset = vertices_offset + vertices.size;
    const std::size_t extras_offset = triangles_offset + triangles.size;

    const auto in_one_batch = device.record();
    const std::size_t size = extras_offset + extras.size;
    if (!spare || spare->range().size < size) {
        const std::size_t to_spare = spare ? size / 4 : 0;
        spare.emplace(device, "mesh copy", size + to_spare);
    }
    gpu::Readback& contents = *spare;
    contents.copy_from(mesh.command);
    contents.copy_from(vertices, vertices_offset);
    contents.copy_from(triangles, triangles_offset);
    contents.copy_from(extras, extras_offset);
    const gpu::SharedFence fence = device.fence();
    contents.send(fence);
    std::vector<UnsettledMesh> unsettled = mesh.unsettled;
    for (UnsettledMesh& extraction : unsettled)
        extraction.report.send(fence);
    return {contents,   mesh.first, triangles_offset, extras_offset,
            mesh.extra, to_world,   has_copies,       std::move(unsettled)};
}

std::span<const GridVertex> MeshCopy::vertices() const {
    const march::DrawCommand& draw = command_in(contents);
    return contents.get<GridVertex>(
        vertices_offset + (draw.base_vertex - first.x) * sizeof(GridVertex), draw.vertex_count);
}

std::span<const Triangle> MeshCopy::triangles() const {
    const march::DrawCommand& draw = command_in(contents);
    return contents.get<Triangle>(triangles_offset +
                                      (draw.first_index / 3 - first.y) * sizeof(Triangle),
                                  draw.index_count / 3);
}

std::span<const std::byte> MeshCopy::extras() const {
    const march::DrawCommand& draw = command_in(contents);
    return contents.get<std::byte>(extras_offset + (draw.base_vertex - first.x) * size_of(extra),
                                   draw.vertex_count * size_of(extra));
}

const Affine& MeshCopy::settled_to_world() const {
    const Affine* settled = &to_world;
    for (const UnsettledMesh& extraction : unsettled)
        if (extraction.report.get<march::Report>().front().committed != 0)
            settled = &extraction.to_world;
    return *settled;
}

Pending<Mesh> in_world_space(const Context& context, const MeshCopy& copy) {
    return deliver(context, copy.contents, [copy](const gpu::Readback&) { return mesh_in(copy); });
}

} // namespace isomarch
