#include "compute/march/common/pipeline.hpp"

#include "compute/base/pieces.hpp"
#include "compute/march/common/case_buffer.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace isomarch::march {
namespace {

/// How many items are bound at a time: all that the buffer has, or else so many that each range
/// starts on the alignment.
uint items_per_range(const gpu::BufferRange& buffer, std::size_t item_bytes,
                     std::size_t block_bytes) {
    if (buffer.size <= block_bytes)
        return uint(buffer.size / item_bytes);
    return uint(block_bytes / std::lcm(item_bytes, gpu::range_alignment) *
                (std::lcm(item_bytes, gpu::range_alignment) / item_bytes));
}

/// The buffer with fewer ranges binds its last again, to which nothing is then stored.
gpu::BufferRange nth_range(const gpu::BufferRange& buffer, std::size_t range_bytes, uint range) {
    const std::size_t skipped =
        std::min<std::size_t>(range, (buffer.size - 1) / range_bytes) * range_bytes;
    return buffer.part(skipped, std::min(range_bytes, buffer.size - skipped));
}

Job make_job(const Source& source, const Target& target, std::size_t block_bytes) {
    Job job = job_for_samples(source);
    job.first_case = source.mirrored ? first_mirrored_case : 0;

    job.range_size = {items_per_range(target.vertices, vertex_bytes, block_bytes),
                      items_per_range(target.indices, triangle_bytes, block_bytes)};
    const uvec2 ranges = pieces_covering(
        uvec2(target.vertices.size / vertex_bytes, target.indices.size / triangle_bytes),
        job.range_size);
    job.range_count = std::max(ranges.x, ranges.y);

    const uvec3 bricks(pieces_covering(source.box_size, {brick_width, word_length, brick_depth}));
    job.box_size = source.box_size;
    job.box_count = uint(source.boxes.size());
    job.box_bricks = bricks;
    job.bricks_per_box = bricks.x * bricks.y * bricks.z;
    job.runs_per_box = pieces_covering(job.bricks_per_box, bricks_per_run);
    job.first_origin = source.boxes.front().origin;
    const bool brings_ranges = source.key_ranges.buffer != 0;
    const ivec3 first = brings_ranges ? ivec3(0) : job.first_origin;
    const ivec3 end = brings_ranges ? source.field_size : first + source.box_size;
    job.first_block = glm::max(first, 0) / block_edge;
    job.block_counts = pieces_covering(end, ivec3(block_edge)) - job.first_block;
    job.words_per_row = bricks.x * brick_width;
    job.words_per_layer = bricks.x * bricks.z * words_per_brick;
    job.words_per_box = job.bricks_per_box * words_per_brick;
    // The passes read the words after each one without asking whether there are any.
    job.words_per_plane =
        job.box_count * job.words_per_box + job.words_per_layer + 2 * (job.words_per_row + 1);
    return job;
}

} // namespace

Pipeline::Pipeline(gpu::Device& device, Experiment experiment)
    : device_(device), experiment_(experiment), job_(device, "job"), boxes_(device, "boxes") {}

void Pipeline::run(const Source& source, const Target& target) {
    const Job job = make_job(source, target, device_.limits.storage_block_bytes);
    const auto commands = device_.record();
    gpu::reserve(tallies_, device_, "tallies", source.boxes.size() * sizeof(Tally));
    commands->bind_uniform_block(job_binding, job_.set(gpu::bytes_of(job)));
    bind_samples(*commands, source);
    commands->provide({{"Boxes", boxes_.set(std::as_bytes(source.boxes))},
                       {"Cases", case_buffer(device_)},
                       {"Tallies", tallies()},
                       {"Draws", target.draws},
                       {"Reports", target.reports}});
    run_passes(*commands, source, target, job);
    commands->barrier(gpu::Use::drawing | gpu::Use::indirect | gpu::Use::storage |
                      gpu::Use::buffer_transfer | gpu::Use::counters);
}

void Pipeline::bind_range(gpu::Commands& commands, const gpu::Program& pass, const Target& target,
                          const Job& job, uint range) {
    commands.provide(
        {{"Vertices", nth_range(target.vertices, job.range_size.x * vertex_bytes, range)},
         {"Indices", nth_range(target.indices, job.range_size.y * triangle_bytes, range)}});
    if (job.range_count > 1)
        pass.set("bound_range", range);
    // A range that is bound again is not written again, but a validation layer cannot know.
    if (range > 0)
        commands.barrier(gpu::Use::storage);
}

std::size_t Pipeline::working_bytes() const {
    return job_.size() + boxes_.size() + tallies_.size();
}

const gpu::Program& Pipeline::sampling_program(std::string_view name, std::string_view text,
                                               const Source& source,
                                               std::vector<std::string> defines) const {
    return program_for_samples(device_, name, text, source,
                               with_common_defines(source, std::move(defines)));
}

const gpu::Program& Pipeline::pass_program(std::string_view name, std::string_view text,
                                           const Source& source,
                                           std::vector<std::string> defines) const {
    return gpu::compute_program(device_, name, text,
                                with_common_defines(source, std::move(defines)));
}

std::vector<std::string> Pipeline::with_common_defines(const Source& source,
                                                       std::vector<std::string> defines) const {
    if (source.skips_missing)
        defines.emplace_back("SKIP_MISSING");
    switch (experiment_) {
    case Experiment::without_stores: defines.emplace_back("WITHOUT_STORES"); break;
    case Experiment::without_stores_work_kept:
        defines.emplace_back("WITHOUT_STORES_WORK_KEPT");
        break;
    case Experiment::loop_per_cell: defines.emplace_back("LOOP_PER_CELL"); break;
    case Experiment::subgroup_sums: defines.emplace_back("SUBGROUP_SUMS"); break;
    case Experiment::atomic_per_subgroup:
        defines.insert(defines.end(), {"SUBGROUP_SUMS", "LOOP_PER_CELL"});
        break;
    case Experiment::none: break;
    }
    return defines;
}

} // namespace isomarch::march
