#include "compute/march/scan/scan_pipeline.hpp"

#include "compute/base/fail.hpp"
#include "compute/march/scan/count.comp.hpp"
#include "compute/march/scan/count_small.comp.hpp"
#include "compute/march/scan/keep_cells.comp.hpp"
#include "compute/march/scan/key_ranges.comp.hpp"
#include "compute/march/scan/prefix_sum.comp.hpp"
#include "compute/march/scan/signs.comp.hpp"
#include "compute/march/scan/write_cells.comp.hpp"
#include "compute/march/scan/write_triangles.comp.hpp"
#include "compute/march/scan/write_vertices.comp.hpp"

#include <glm/vec4.hpp>

#include <algorithm>

namespace isomarch::march {

void ScanPipeline::provide_working_memory(gpu::Commands& commands, const Source& source,
                                          const Job& job) {
    const std::size_t bricks =
        std::size_t{job.box_bricks.x} * job.box_bricks.y * job.box_bricks.z * job.box_count;
    const std::size_t words = job.words_per_plane;
    const std::size_t planes = source.skips_missing ? planes_when_skipping : 1;
    if (planes * words * sizeof(uint) > device().limits.storage_block_bytes ||
        std::size_t{job.box_bricks.z} * job.box_count >= gpu::max_groups_per_axis)
        fail(ErrorCode::too_large, "{} million samples are more than {} can mesh in one piece",
             words * word_length / 1'000'000, device().renderer());

    const auto provide = [&](std::string_view block, gpu::Buffer& buffer, std::size_t size) {
        gpu::reserve(buffer, device(), block, size);
        commands.provide({{block, buffer.whole()}});
    };
    const std::size_t key_range_bytes = bricks * blocks_per_brick * sizeof(glm::ivec2);
    if (key_range_bytes > key_ranges_.size())
        has_key_ranges_ = false; // They go with their buffer, even if this extraction then fails.
    provide("KeyRanges", key_ranges_, key_range_bytes);
    provide("Signs", signs_, planes * words * sizeof(uint));
    provide("WordFirsts", word_firsts_, words * sizeof(uint));
    provide("BrickRanges", brick_ranges_, bricks * sizeof(glm::uvec4));
    provide("RunTotals", run_totals_, sizeof(uvec2) * job.runs_per_box * job.box_count);
    provide("Listing", listing_, sizeof(Schedule) + bricks * sizeof(glm::uvec4));
}

void ScanPipeline::run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                              const Job& job) {
    // All that can throw comes before the count, since a half-run extraction leaves counters set.
    const std::vector<const gpu::Program*> writers = writers_for(source, job);
    provide_working_memory(commands, source, job);

    const uint bricks = job.box_count * job.bricks_per_box;
    // With the samples in a buffer, count_small would need a ninth storage block.
    if (job.box_count == 1 && !source.skips_missing && source.texture != nullptr &&
        bricks <= std::min(device().limits.small_dispatch_groups, bricks_per_run)) {
        // This pass rewrites the command, which a draw may still be reading.
        commands.barrier(gpu::Use::storage);
        commands.dispatch(sampling_program("count_small", shaders::count_small_comp, source,
                                           gpu::defined_if(per_cell_, "PER_CELL")),
                          job.box_bricks);
    } else {
        count_and_sum(commands, source, job);
    }

    const bool is_direct = bricks <= device().limits.direct_dispatch_groups;
    commands.barrier(gpu::Use::storage | (is_direct ? gpu::Use::none : gpu::Use::indirect));
    // No writer reads what another writes, so they may overlap.
    for (const gpu::Program* writer : writers)
        for (uint range = 0; range < job.range_count; ++range) {
            bind_range(commands, *writer, target, job, range);
            if (is_direct)
                commands.dispatch(*writer, {bricks, 1, 1});
            else
                commands.dispatch_indirect(*writer, listing_.whole());
        }
}

std::vector<const gpu::Program*> ScanPipeline::writers_for(const Source& source,
                                                           const Job& job) const {
    const auto defines = gpu::defined_if(job.range_count > 1, "IN_RANGES");
    if (per_cell_)
        return {&sampling_program("write_cells", shaders::write_cells_comp, source, defines)};
    return {&sampling_program("write_vertices", shaders::write_vertices_comp, source, defines),
            &pass_program("write_triangles", shaders::write_triangles_comp, source, defines)};
}

void ScanPipeline::count_and_sum(gpu::Commands& commands, const Source& source, const Job& job) {
    const auto& count =
        pass_program("count", shaders::count_comp, source, gpu::defined_if(per_cell_, "PER_CELL"));
    const auto& prefix_sum = gpu::compute_program(device(), "prefix_sum", shaders::prefix_sum_comp);
    const uvec3 all_bricks = job.box_bricks * uvec3(1, 1, job.box_count);
    if (source.skips_missing)
        find_kept_cells(commands, source, all_bricks);
    find_signs(commands, source, all_bricks);
    commands.barrier(gpu::Use::storage);
    commands.dispatch(count, all_bricks);
    commands.barrier(gpu::Use::storage);
    commands.dispatch(prefix_sum, {job.runs_per_box, job.box_count + 1, 1});
}

void ScanPipeline::find_signs(gpu::Commands& commands, const Source& source, uvec3 all_bricks) {
    // Ranges cost a read of the field, so they are made only once the same samples come again.
    const Samples samples{source.revision, source.boxes.front().origin, source.box_size};
    const bool is_relevel =
        source.revision != 0 && source.boxes.size() == 1 && samples == last_samples_;
    if (is_relevel && !has_key_ranges_) {
        commands.dispatch(sampling_program("key_ranges", shaders::key_ranges_comp, source),
                          all_bricks);
        commands.barrier(gpu::Use::storage);
    }
    last_samples_ = samples;
    has_key_ranges_ = is_relevel;
    commands.dispatch(sampling_program("signs", shaders::signs_comp, source,
                                       gpu::defined_if(is_relevel, "SKIP_BY_RANGE")),
                      all_bricks);
}

void ScanPipeline::find_kept_cells(gpu::Commands& commands, const Source& source,
                                   uvec3 all_bricks) {
    commands.dispatch(
        sampling_program("find_missing", shaders::signs_comp, source, {"FIND_MISSING"}),
        all_bricks);
    commands.barrier(gpu::Use::storage);
    commands.dispatch(gpu::compute_program(device(), "keep_cells", shaders::keep_cells_comp),
                      all_bricks);
    commands.barrier(gpu::Use::storage);
}

std::size_t ScanPipeline::working_bytes() const {
    return Pipeline::working_bytes() + key_ranges_.size() + signs_.size() + word_firsts_.size() +
           brick_ranges_.size() + run_totals_.size() + listing_.size();
}

} // namespace isomarch::march
