#include "compute/march/common/pipeline.hpp"

#include "compute/base/pieces.hpp"
#include "compute/gl/texture.hpp"
#include "compute/march/atomic/atomic_pipeline.hpp"
#include "compute/march/common/case_buffer.hpp"
#include "compute/march/scan/scan_pipeline.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace isomarch::march {
namespace {

vec2 as_two_floats(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    value = std::clamp(value, -largest, largest);
    return {float(value), float(value - double(float(value)))};
}

Job make_job(const Source& source) {
    const uvec3 bricks(pieces_covering(source.box_size, {brick_width, word_length, brick_depth}));
    const uint bricks_per_box = bricks.x * bricks.y * bricks.z;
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
            .words_per_row = bricks.x * brick_width,
            .unused = {},
            .words_per_layer = bricks.x * bricks.z * words_per_brick};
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
    const Job job = make_job(source);
    gl::reserve(tallies_, device_, "tallies", source.boxes.size() * sizeof(Tally));

    gl::Scope scope(device_);
    scope.bind_range(GL_UNIFORM_BUFFER, job_binding, job_.set(gl::bytes_of(job)));
    bind_samples(scope, device_, source);
    scope.provide({{"Boxes", boxes_.set(std::as_bytes(source.boxes))},
                   {"Cases", case_buffer(device_)},
                   {"Tallies", tallies()},
                   {"Vertices", target.vertices},
                   {"Indices", target.indices},
                   {"Draws", target.draws},
                   {"Reports", target.reports}});
    run_passes(scope, source, job);
    scope.gl.MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
                           GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                           GL_BUFFER_UPDATE_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT);
}

std::size_t Pipeline::working_bytes() const {
    return job_.size() + boxes_.size() + tallies_.size();
}

const gl::Program& Pipeline::sampling_program(const std::string& name, std::string_view text,
                                              const Source& source,
                                              std::vector<std::string> defines) const {
    std::ranges::copy(sampler_defines(source), std::back_inserter(defines));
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

std::unique_ptr<Pipeline> make_pipeline(gl::Device& device, Method method, Experiment experiment) {
    if (method == Method::scan || method == Method::scan_cell)
        return std::make_unique<ScanPipeline>(device, method, experiment);
    return std::make_unique<AtomicPipeline>(device, method, experiment);
}

} // namespace isomarch::march
