#include "engine/extract/mesh_copy.hpp"

#include <utility>

namespace isomarch {
namespace {

constexpr std::size_t vertices_offset = sizeof(march::DrawCommand);

const march::DrawCommand& wait_for_command(const gl::Fence& fence, const gl::Buffer& staging) {
    fence.wait();
    return staging.mapped<march::DrawCommand>(0, 1).front();
}

} // namespace

MeshCopy start_copy(const Context& context, const MeshLocation& mesh, const Affine& to_world,
                    bool has_copies) {
    const gl::BufferRange vertices = mesh.storage.vertices().range(
        mesh.first.x * sizeof(GridVertex), mesh.count.x * sizeof(GridVertex));
    const gl::BufferRange triangles = mesh.storage.indices().range(mesh.first.y * sizeof(Triangle),
                                                                   mesh.count.y * sizeof(Triangle));
    const std::size_t triangles_offset = vertices_offset + vertices.size;
    std::size_t offset = triangles_offset + triangles.size;

    gl::Device& device = gl::device_of(context);
    gl::Buffer staging(device, "mesh copy", offset + mesh.unsettled.size() * sizeof(march::Report),
                       gl::BufferUse::readback);
    staging.copy_from(mesh.command);
    staging.copy_from(vertices, vertices_offset);
    staging.copy_from(triangles, triangles_offset);
    std::vector<UnsettledMesh> unsettled = mesh.unsettled;
    for (UnsettledMesh& extraction : unsettled) {
        staging.copy_from(extraction.report, offset);
        extraction.report = staging.range(offset, sizeof(march::Report));
        offset += sizeof(march::Report);
    }
    return {context,          std::move(staging), gl::Fence(device), mesh.first,
            triangles_offset, to_world,           has_copies,        std::move(unsettled)};
}

std::span<const GridVertex> MeshCopy::vertices() const {
    const march::DrawCommand& draw = wait_for_command(fence, staging);
    return staging.mapped<GridVertex>(
        vertices_offset + (draw.base_vertex - first.x) * sizeof(GridVertex), draw.vertex_count);
}

std::span<const Triangle> MeshCopy::triangles() const {
    const march::DrawCommand& draw = wait_for_command(fence, staging);
    return staging.mapped<Triangle>(triangles_offset +
                                        (draw.first_index / 3 - first.y) * sizeof(Triangle),
                                    draw.index_count / 3);
}

const Affine& MeshCopy::settled_to_world() const {
    fence.wait();
    const Affine* settled = &to_world;
    for (const UnsettledMesh& extraction : unsettled)
        if (staging.mapped<march::Report>(extraction.report.offset, 1).front().committed != 0)
            settled = &extraction.to_world;
    return *settled;
}

Pending<Mesh> in_world_space(MeshCopy copy) {
    const auto shared = std::make_shared<const MeshCopy>(std::move(copy));
    const auto fetch = [shared] {
        const Affine& to_world = shared->settled_to_world();
        if (!shared->has_copies)
            return to_world_space(shared->vertices(), shared->triangles(), to_world);
        const GridMesh merged = merge_copies(shared->vertices(), shared->triangles());
        return to_world_space(merged.vertices, merged.triangles, to_world);
    };
    return detail::Access::construct<Pending<Mesh>>([shared] { return shared->fence.passed(); },
                                                    fetch);
}

} // namespace isomarch
