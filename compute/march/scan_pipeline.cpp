#include "compute/march/scan_pipeline.hpp"

#include "compute/base/fail.hpp"
#include "compute/march/count.comp.hpp"
#include "compute/march/key_ranges.comp.hpp"
#include "compute/march/prefix_sum.comp.hpp"
#include "compute/march/signs.comp.hpp"
#include "compute/march/write_cells.comp.hpp"
#include "compute/march/write_triangles.comp.hpp"
#include "compute/march/write_vertices.comp.hpp"

#include <glm/vec4.hpp>

namespace isomarch::march {
namespace {

std::vector<std::string> defined_if(bool condition, const char* name) {
    return condition ? std::vector<std::string>{name} : std::vector<std::string>{};
}

} // namespace

void ScanPipeline::provide_working_memory(gl::Scope& scope, const Job& job) {
    const std::size_t bricks =
        std::size_t{job.box_bricks.x} * job.box_bricks.y * job.box_bricks.z * job.box_count;
    const std::size_t words = bricks * words_per_brick;
    if (words * sizeof(glm::uvec4) > device().limits.storage_block_bytes ||
        std::size_t{job.box_bricks.z} * job.box_count >= gl::max_groups_per_axis)
        fail(ErrorCode::too_large, "{} million samples are more than {} can mesh in one piece",
             words * word_length / 1'000'000, device().renderer());

    const auto provide = [&](std::string_view block, gl::Buffer& buffer, std::size_t size) {
        gl::reserve(buffer, device(), block, size);
        scope.provide({{block, buffer.whole()}});
    };
    provide("KeyRanges", key_ranges_, bricks * blocks_per_brick * sizeof(glm::ivec2));
    provide("Signs", signs_, words * sizeof(uint));
    provide("Words", words_, words * sizeof(glm::uvec4));
    provide("BrickRanges", brick_ranges_, bricks * sizeof(glm::uvec4));
    provide("RunTotals", run_totals_, sizeof(uvec2) * job.runs_per_box * job.box_count);
    provide("Listing", listing_, sizeof(Schedule) + bricks * sizeof(glm::uvec4));
}

void ScanPipeline::run_passes(gl::Scope& scope, const Source& source, const Job& job) {
    // Ranges cost a read of the field, so they are made only once the same samples come again.
    const Samples samples{source.revision, source.boxes.front().origin, source.box_size};
    const bool is_relevel = source.revision != 0 && job.box_count == 1 && samples == last_samples_;

    // All that can throw comes first, since a half-run extraction would leave counters set.
    const auto& signs = sampling_program("signs", shaders::signs_comp, source.kind,
                                         defined_if(is_relevel, "SKIP_BY_RANGE"));
    const auto& count = gl::compute_program(device(), "count", shaders::count_comp,
                                            defined_if(per_cell_, "PER_CELL"));
    const auto& prefix_sum = gl::compute_program(device(), "prefix_sum", shaders::prefix_sum_comp);
    std::vector<const gl::Program*> writers;
    if (per_cell_)
        writers = {&sampling_program("write_cells", shaders::write_cells_comp, source.kind)};
    else
        writers = {
            &sampling_program("write_vertices", shaders::write_vertices_comp, source.kind),
            &gl::compute_program(device(), "write_triangles", shaders::write_triangles_comp)};
    provide_working_memory(scope, job);

    const uvec3 all_bricks = job.box_bricks * uvec3(1, 1, job.box_count);
    if (is_relevel && !has_key_ranges_) {
        scope.dispatch(sampling_program("key_ranges", shaders::key_ranges_comp, source.kind),
                       all_bricks);
        scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
    last_samples_ = samples;
    has_key_ranges_ = is_relevel;

    scope.dispatch(signs, all_bricks);
    scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    scope.dispatch(count, all_bricks);
    scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    scope.dispatch(prefix_sum, {job.runs_per_box, job.box_count + 1, 1});
    scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
    // Neither reads what the other writes, so they may overlap.
    for (const gl::Program* writer : writers)
        scope.dispatch_indirect(*writer, listing_.whole());
}

std::size_t ScanPipeline::working_bytes() const {
    return Pipeline::working_bytes() + key_ranges_.size() + signs_.size() + words_.size() +
           brick_ranges_.size() + run_totals_.size() + listing_.size();
}

} // namespace isomarch::march
