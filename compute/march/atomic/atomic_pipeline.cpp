#include "compute/march/atomic/atomic_pipeline.hpp"

#include "compute/base/pieces.hpp"
#include "compute/march/atomic/atomic.comp.hpp"
#include "compute/march/atomic/atomic_commit.comp.hpp"
#include "compute/march/atomic/atomic_grouped.comp.hpp"
#include "compute/march/atomic/atomic_place.comp.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>

namespace isomarch::march {
namespace {

constexpr ivec3 group_cells(atomic_group_width, atomic_group_height, atomic_group_depth);
constexpr std::size_t cells_per_group = std::size_t{group_cells.x} * group_cells.y * group_cells.z;
constexpr std::size_t most_group_vertex_bytes = cells_per_group * edges_per_cell * vertex_bytes;
constexpr std::size_t most_group_index_bytes =
    cells_per_group * max_triangles_per_cell * triangle_bytes;
constexpr uint placing_groups = 256;

/// The largest box of groups whose vertices fit a storage block, however full their cells are.
ivec3 batch_size(ivec3 groups, std::size_t block_bytes) {
    int room = int(std::max<std::size_t>(block_bytes / most_group_vertex_bytes, 1));
    for (int axis = 0; axis < 3; ++axis) {
        groups[axis] = std::min(groups[axis], room);
        room /= groups[axis];
    }
    return groups;
}

} // namespace

void AtomicPipeline::run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                                const Job& job) {
    assert(job.box_count == 1);
    const auto defines = gpu::defined_if(job.range_count > 1, "IN_BATCHES");
    const auto& append =
        grouped_ ? sampling_program("atomic_grouped", shaders::atomic_grouped_comp, source, defines)
                 : sampling_program("atomic", shaders::atomic_comp, source, defines);
    const auto& commit =
        gpu::compute_program(device(), "atomic_commit", shaders::atomic_commit_comp);

    const ivec3 groups = pieces_covering(job.box_size - 1, group_cells);
    commands.bind_counters(tallies());
    if (job.range_count > 1) {
        append_in_batches(commands, append, groups, target, job);
    } else {
        bind_range(commands, append, target, job, 0);
        commands.dispatch(append, groups);
    }
    commands.barrier(gpu::Use::storage);
    commands.dispatch(commit, {1, 1, 1});
}

void AtomicPipeline::append_in_batches(gpu::Commands& commands, const gpu::Program& append,
                                       ivec3 groups, const Target& target, const Job& job) {
    const auto& place = gpu::compute_program(device(), "atomic_place", shaders::atomic_place_comp,
                                             gpu::defined_if(true, "IN_RANGES"));
    const ivec3 batch = batch_size(groups, device().limits.storage_block_bytes);
    const std::size_t batch_groups = std::size_t(batch.x) * batch.y * batch.z;
    gpu::reserve(staged_vertices_, device(), "staged vertices",
                 batch_groups * most_group_vertex_bytes);
    gpu::reserve(staged_indices_, device(), "staged indices",
                 batch_groups * most_group_index_bytes);
    gpu::reserve(before_batch_, device(), "tally before a batch", sizeof(uvec2));
    commands.provide({{"StagedVertices", staged_vertices_.whole()},
                      {"StagedIndices", staged_indices_.whole()},
                      {"BeforeBatch", before_batch_.whole()}});

    const auto append_batch = [&](ivec3 first) {
        before_batch_.copy_from(tallies().part(0, sizeof(uvec2)));
        commands.provide(
            {{"Vertices", staged_vertices_.whole()}, {"Indices", staged_indices_.whole()}});
        append.set("first_group", first);
        commands.dispatch(append, glm::min(batch, groups - first));
        commands.barrier(gpu::Use::storage);
        for (uint range = 0; range < job.range_count; ++range) {
            bind_range(commands, place, target, job, range);
            commands.dispatch(place, {placing_groups, 1, 1});
        }
        commands.barrier(gpu::Use::storage | gpu::Use::counters | gpu::Use::buffer_transfer);
    };
    for (ivec3 first(0); first.z < groups.z; first.z += batch.z)
        for (first.y = 0; first.y < groups.y; first.y += batch.y)
            for (first.x = 0; first.x < groups.x; first.x += batch.x)
                append_batch(first);
}

std::size_t AtomicPipeline::working_bytes() const {
    return Pipeline::working_bytes() + staged_vertices_.size() + staged_indices_.size() +
           before_batch_.size();
}

} // namespace isomarch::march
