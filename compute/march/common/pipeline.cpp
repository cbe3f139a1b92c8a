#include "compute/march/common/pipeline.hpp"

#include "compute/base/pieces.hpp"
#include "compute/gl/texture.hpp"
#include "compute/march/common/case_buffer.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>

namespace isomarch::march {
namespace {

vec2 as_two_floats(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    value = std::clamp(value, -largest, largest);
    return {float(value), float(value - double(float(value)))};
}

/// How many items are bound at a time: all that the buffer has, or else so many that each range
/// starts on the alignment.
uint items_per_range(const gl::BufferRange& buffer, std::size_t item_bytes,
                     std::size_t block_bytes) {
    if (buffer.size <= block_bytes)
        return uint(buffer.size / item_bytes);
    return uint(block_bytes / std::lcm(item_bytes, gl::range_alignment) *
                (std::lcm(item_bytes, gl::range_alignment) / item_bytes));
}

/// The buffer with fewer ranges binds its last again, to which nothing is then stored.
gl::BufferRange nth_range(const gl::BufferRange& buffer, std::size_t range_bytes, uint range) {
    const std::size_t skipped =
        std::min<std::size_t>(range, (buffer.size - 1) / range_bytes) * range_bytes;
    return {buffer.buffer, buffer.offset + skipped, std::min(range_bytes, buffer.size - skipped)};
}

Job make_job(const Source& source, const Target& target, std::size_t block_bytes) {
    const uvec2 range_size(items_per_range(target.vertices, vertex_bytes, block_bytes),
                           items_per_range(target.indices, triangle_bytes, block_bytes));
    const uvec2 ranges = pieces_covering(
        uvec2(target.vertices.size / vertex_bytes, target.indices.size / triangle_bytes),
        range_size);
    const uvec3 bricks(pieces_covering(source.box_size, {brick_width, word_length, brick_depth}));
    const uint bricks_per_box = bricks.x * bricks.y * bricks.z;
    const uint words_per_row = bricks.x * brick_width;
    const uint words_per_layer = bricks.x * bricks.z * words_per_brick;
    return {.field_size = source.field_size,
            .first_inside = source.threshold.first_inside,
            .box_size = source.box_size,
            .last_inside = source.threshold.last_inside,
            .box_bricks = bricks,
            .box_count = uint(source.boxes.size()),
            .usual_level = as_two_floats(source.threshold.level * usual_scale),
            .tiny_level = as_two_floats(source.threshold.level * tiny_scale),
            .bricks_per_box = bricks_per_box,
            .runs_per_box = pieces_covering(bricks_per_box, bricks_per_run),
            .first_case = source.mirrored ? first_mirrored_case : 0,
            .words_per_box = bricks_per_box * words_per_brick,
            .texel_size = 1.0f / vec3(source.field_size),
            .words_per_row = words_per_row,
            .range_size = range_size,
            .range_count = std::max(ranges.x, ranges.y),
            .words_per_layer = words_per_layer,
            .unused = {},
            // The passes read the words after each one without asking whether there are any.
            .words_per_plane = uint(source.boxes.size()) * bricks_per_box * words_per_brick +
                               words_per_layer + 2 * (words_per_row + 1)};
}

} // namespace

std::vector<std::string> sampler_defines(const Source& source) {
    std::vector<std::string> defines;
    if (source.target == GL_TEXTURE_3D)
        defines.emplace_back("SAMPLES_IN_3D");
    switch (source.kind) {
    case SampleKind::float_bits: defines.emplace_back("FLOAT_BITS"); break;
    case SampleKind::signed_integer: defines.emplace_back("SIGNED_SAMPLES"); break;
    case SampleKind::unsigned_integer: defines.emplace_back("UNSIGNED_SAMPLES"); break;
    case SampleKind::floating: break;
    }
    return defines;
}

void bind_samples(gl::Scope& scope, gl::Device& device, const Source& source) {
    scope.bind_texture(source.target, samples_unit, source.texture, gl::nearest_sampler(device));
}

Pipeline::Pipeline(gl::Device& device, Experiment experiment)
    : device_(device), experiment_(experiment), job_(device, "job"), boxes_(device, "boxes") {}

void Pipeline::run(const Source& source, const Target& target) {
    const Job job = make_job(source, target, device_.limits.storage_block_bytes);
    gl::reserve(tallies_, device_, "tallies", source.boxes.size() * sizeof(Tally));

    gl::Scope scope(device_);
    scope.bind_range(GL_UNIFORM_BUFFER, job_binding, job_.set(gl::bytes_of(job)));
    bind_samples(scope, device_, source);
    scope.provide({{"Boxes", boxes_.set(std::as_bytes(source.boxes))},
                   {"Cases", case_buffer(device_)},
                   {"Tallies", tallies()},
                   {"Draws", target.draws},
                   {"Reports", target.reports}});
    run_passes(scope, source, target, job);
    scope.gl.MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
                           GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                           GL_BUFFER_UPDATE_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT);
}

void Pipeline::bind_range(gl::Scope& scope, const gl::Program& pass, const Target& target,
                          const Job& job, uint range) {
    scope.provide(
        {{"Vertices", nth_range(target.vertices, job.range_size.x * vertex_bytes, range)},
         {"Indices", nth_range(target.indices, job.range_size.y * triangle_bytes, range)}});
    if (job.range_count > 1)
        pass.set("bound_range", range);
}

std::size_t Pipeline::working_bytes() const {
    return job_.size() + boxes_.size() + tallies_.size();
}

const gl::Program& Pipeline::sampling_program(std::string_view name, std::string_view text,
                                              const Source& source,
                                              std::vector<std::string> defines) const {
    std::ranges::copy(sampler_defines(source), std::back_inserter(defines));
    return pass_program(name, text, source, std::move(defines));
}

const gl::Program& Pipeline::pass_program(std::string_view name, std::string_view text,
                                          const Source& source,
                                          std::vector<std::string> defines) const {
    if (source.skips_missing)
        defines.emplace_back("SKIP_MISSING");
    switch (experiment_) {
    case Experiment::without_stores: defines.emplace_back("WITHOUT_STORES"); break;
    case Experiment::without_stores_work_kept:
        defines.emplace_back("WITHOUT_STORES_WORK_KEPT");
        break;
    case Experiment::loop_per_cell: defines.emplace_back("LOOP_PER_CELL"); break;
    case Experiment::none: break;
    }
    return gl::compute_program(device_, name, text, defines);
}

} // namespace isomarch::march
