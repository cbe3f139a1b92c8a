#include "engine/terrain/world/draw_list.hpp"

#include "compute/base/fail.hpp"
#include "engine/terrain/world/list_draws.comp.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::terrain {

namespace {

/// The eye, or for a parallel projection the point nearest to the origin.
dvec3 point_on_view_axis(const glm::dmat4& rows) {
    const glm::dvec4 depth = dvec3(rows[3]) == dvec3(0)
                                 ? glm::dvec4(glm::cross(dvec3(rows[0]), dvec3(rows[1])), 0)
                                 : rows[3];
    const dvec3 point = -dvec3(rows[0].w, rows[1].w, depth.w) *
                        glm::inverse(glm::dmat3(dvec3(rows[0]), dvec3(rows[1]), dvec3(depth)));
    if (!std::isfinite(glm::length(point)))
        fail(ErrorCode::invalid_argument, "the matrix to cull with is not that of a camera");
    return point;
}

} // namespace

DrawList::DrawList(gpu::Device& device, const MeshPool& pool)
    : device_(device), pool_(pool),
      pass_(gpu::compute_program(device, "list_draws", shaders::list_draws_comp)),
      shown_(device, "shown chunks", 4096 * sizeof(uint)) {
    refresh();
    copy_into(culled_, {}, {});
}

void DrawList::choose(const ChunkMap<uint>& shown, const ChunkMeshes& meshes) {
    entries_.clear();
    for (const auto& [chunk, seams] : shown)
        if (const Entry& entry = *meshes.loaded().find({chunk.index, chunk.level, seams});
            entry.second.lodging.command != 0)
            entries_.push_back(&entry);
    std::ranges::sort(entries_, {}, [](const Entry* entry) { return entry->first.level; });
    std::vector<uint> commands(entries_.size());
    std::ranges::transform(entries_, commands.begin(),
                           [](const Entry* entry) { return entry->second.lodging.command; });
    shown_range_ = shown_.set(std::as_bytes(std::span(commands)));
}

void DrawList::refresh() {
    copy_into(all_, glm::mat4(0), ivec3(0));
}

MeshLayout DrawList::culled(const Matrix4& world_to_clip, double spacing) {
    const glm::dmat4 rows = glm::transpose(glm::make_mat4(world_to_clip.data()));
    const ivec3 near = glm::clamp(point_on_view_axis(rows) / spacing, -1e9, 1e9);
    glm::mat4 planes(0);
    for (int side = 0; side < 4; ++side) {
        const glm::dvec4 plane = rows[3] + (side % 2 == 0 ? 1.0 : -1.0) * rows[side / 2];
        const dvec3 normal = dvec3(plane) * spacing;
        planes[side] =
            glm::dvec4(normal, plane.w + glm::dot(normal, dvec3(near))) / glm::length(normal);
    }
    copy_into(culled_, planes, near);
    return layout_with(culled_);
}

MeshLayout DrawList::layout_with(const gpu::Buffer& list) const {
    const MeshLayout pooled = pool_.layout();
    return {pooled.storage, list, int(entries_.size()), pooled.chunk_origins};
}

void DrawList::copy_into(gpu::Buffer& list, const glm::mat4& planes, ivec3 zero) {
    const MeshLayout pooled = pool_.layout();
    gpu::reserve(list, device_, "drawn chunks", pooled.commands.size());
    if (entries_.empty())
        return;
    const auto commands = device_.record();
    commands->provide({{"Shown", shown_range_},
                       {"Draws", pooled.commands.whole()},
                       {"Origins", pooled.chunk_origins->whole()},
                       {"Listed", list.whole()}});
    pass_.set("planes", planes);
    pass_.set("zero", zero);
    commands->barrier(gpu::Use::storage); // A draw may still read the list.
    commands->dispatch(pass_, pass_.groups_covering({entries_.size(), 1, 1}));
    commands->barrier(gpu::Use::any_of_buffer);
}

} // namespace isomarch::terrain
