#include "compute/march/scan/scan_pipeline.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "compute/march/scan/count.comp.hpp"
#include "compute/march/scan/find_missing.comp.hpp"
#include "compute/march/scan/keep_cells.comp.hpp"
#include "compute/march/scan/key_ranges.comp.hpp"
#include "compute/march/scan/prefix_sum.comp.hpp"
#include "compute/march/scan/sift_bricks.comp.hpp"
#include "compute/march/scan/write_cells.comp.hpp"
#include "compute/march/scan/write_triangles.comp.hpp"
#include "compute/march/scan/write_vertices.comp.hpp"

#include <algorithm>
#include <utility>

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
    // Like the words, the bricks after each one are read without asking whether there are any.
    const std::size_t spare_bricks = std::size_t{job.box_bricks.x} * (job.box_bricks.y + 1) + 1;
    const std::size_t run_bytes = sizeof(uvec2) * job.runs_per_box * job.box_count;
    provide("Signs", signs_, planes * words * sizeof(uint));
    provide("WordFirsts", word_firsts_, words * sizeof(uint));
    provide("Bricks", bricks_, 2 * sizeof(Schedule) + (bricks + spare_bricks) * sizeof(BrickEntry));
    provide("RunTotals", run_totals_, run_bytes);
    provide("NextRunTotals", next_run_totals_, run_bytes);
}

void ScanPipeline::run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                              const Job& job) {
    // All that can throw comes before the count, since a half-run extraction leaves counters set.
    const std::vector<const gpu::Program*> writers = writers_for(source, job);
    provide_working_memory(commands, source, job);

    if (source.addition) {
        source.addition->count(commands);
        commands.barrier(gpu::Use::storage);
    }
    count_and_sum(commands, source, job);

    const uint bricks = job.box_count * job.bricks_per_box;
    const bool is_direct = bricks <= device().limits.direct_dispatch_groups;
    const uint groups_per_brick =
        per_cell_ || device().info().is_software
            ? 1
            : std::clamp(device().limits.small_dispatch_groups / 4 / bricks, 1U, 4U);
    commands.barrier(gpu::Use::storage | (is_direct ? gpu::Use::none : gpu::Use::indirect));
    // No writer reads what another writes, so they may overlap.
    for (const gpu::Program* writer : writers)
        for (uint range = 0; range < job.range_count; ++range) {
            bind_range(commands, *writer, target, job, range);
            if (is_direct)
                commands.dispatch(*writer, {bricks, 1, groups_per_brick});
            else
                commands.dispatch_indirect(*writer, bricks_.whole());
        }
    if (source.addition) {
        commands.barrier(gpu::Use::storage);
        source.addition->write(commands);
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
    const uvec3 all_bricks(job.box_bricks.x * layers_together, job.box_bricks.y,
                           pieces_covering(job.box_bricks.z * job.box_count, layers_together));
    const bool is_small =
        job.box_count == 1 && source.addition == nullptr &&
        job.bricks_per_box <= std::min(device().limits.small_dispatch_groups, bricks_per_run);
    std::vector<std::string> defines = gpu::defined_if(per_cell_, "PER_CELL");
    if (is_small)
        defines.emplace_back("SINGLE_RUN");
    if (source.key_ranges.buffer != 0)
        commands.provide({{"KeyRanges", source.key_ranges}});
    const bool has_ranges =
        source.key_ranges.buffer != 0 || (!is_small && provide_key_ranges(commands, source, job));
    const bool sifts = has_ranges && !is_small && is_worth_sifting(job);
    if (has_ranges)
        defines.emplace_back("SKIP_BY_RANGE");
    if (sifts)
        defines.emplace_back("SIFTED");
    else
        last_sifting_ = {};
    const auto& count = sampling_program("count", shaders::count_comp, source, defines);
    if (source.skips_missing)
        find_kept_cells(commands, source, all_bricks);

    if (is_small) {
        // This pass rewrites the command, which a draw may still be reading.
        commands.barrier(gpu::Use::storage);
        commands.dispatch(count, all_bricks);
        return;
    }
    const auto& prefix_sum = gpu::compute_program(device(), "prefix_sum", shaders::prefix_sum_comp);
    if (sifts)
        sift_and_count(commands, count, source, all_bricks);
    else
        commands.dispatch(count, all_bricks);
    commands.barrier(gpu::Use::storage);
    commands.dispatch(prefix_sum, {job.runs_per_box, job.box_count + 1, 1});
    std::swap(run_totals_, next_run_totals_);
}

/// The room for triangles stands for their number, which only the GPU knows yet.
bool ScanPipeline::is_worth_sifting(const Job& job) const {
    const gpu::Limits& limits = device().limits;
    return job.box_count == 1 && job.bricks_per_box > limits.direct_dispatch_groups &&
           job.range_size.y * job.range_count / job.bricks_per_box <= limits.sparse_brick_triangles;
}

void ScanPipeline::sift_and_count(gpu::Commands& commands, const gpu::Program& count,
                                  const Source& source, uvec3 all_bricks) {
    const auto& sift = sampling_program("sift_bricks", shaders::sift_bricks_comp, source);
    const Sifting sifting{signs_.generation(), source.field_size, source.boxes.front().origin,
                          source.box_size};
    sift.set("knows_sides", int(std::exchange(last_sifting_, {}) == sifting));
    commands.dispatch(sift, sift.groups_covering(all_bricks));
    commands.barrier(gpu::Use::storage | gpu::Use::indirect);
    commands.dispatch_indirect(count, bricks_.range(sizeof(Schedule), sizeof(Schedule)));
    last_sifting_ = sifting;
}

bool ScanPipeline::provide_key_ranges(gpu::Commands& commands, const Source& source,
                                      const Job& job) {
    if (source.revision == 0 || job.box_count > 1)
        return false;
    const uvec3 blocks(job.block_counts);
    const Samples samples{source.revision, source.boxes.front().origin, source.box_size};
    if (samples != last_samples_) {
        last_samples_ = {};
        has_key_ranges_ = false;
        // The room is taken at once, so that a new level allocates nothing.
        gpu::reserve(key_ranges_, device(), "KeyRanges",
                     sizeof(ivec2) * blocks.x * blocks.y * blocks.z);
        last_samples_ = samples;
        return false;
    }
    // Ranges cost a read of the field, so they are made only once the same samples come again.
    commands.provide({{"KeyRanges", key_ranges_.whole()}});
    if (!has_key_ranges_) {
        commands.dispatch(
            sampling_program("key_ranges", shaders::key_ranges_comp, source),
            pieces_covering(blocks, uvec3(ranged_blocks_a_side, ranged_blocks_a_side, 1)));
        commands.barrier(gpu::Use::storage);
        has_key_ranges_ = true;
    }
    return true;
}

void ScanPipeline::find_kept_cells(gpu::Commands& commands, const Source& source,
                                   uvec3 all_bricks) {
    commands.dispatch(sampling_program("find_missing", shaders::find_missing_comp, source),
                      all_bricks);
    commands.barrier(gpu::Use::storage);
    commands.dispatch(gpu::compute_program(device(), "keep_cells", shaders::keep_cells_comp),
                      all_bricks);
    commands.barrier(gpu::Use::storage);
}

std::size_t ScanPipeline::working_bytes() const {
    return Pipeline::working_bytes() + key_ranges_.size() + signs_.size() + word_firsts_.size() +
           bricks_.size() + run_totals_.size() + next_run_totals_.size();
}

} // namespace isomarch::march
