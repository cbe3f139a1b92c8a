#include "compute/march/common/source.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch::march {
namespace {

vec2 as_two_floats(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    value = std::clamp(value, -largest, largest);
    return {float(value), float(value - double(float(value)))};
}

bool has_wide_integers(const Source& source) {
    return source.sample_bits == 32 && (source.kind == SampleKind::signed_integer ||
                                        source.kind == SampleKind::unsigned_integer);
}

void add_sampler_defines(const Source& source, std::vector<std::string>& defines) {
    if (!source.texture)
        defines.insert(defines.end(),
                       {"SAMPLES_IN_BUFFER", "SAMPLE_BITS " + std::to_string(source.sample_bits)});
    else if (source.texture->shape().is_hosts)
        defines.emplace_back("SAMPLES_IN_3D");
    switch (source.kind) {
    case SampleKind::float_bits: defines.emplace_back("FLOAT_BITS"); break;
    case SampleKind::signed_integer: defines.emplace_back("SIGNED_SAMPLES"); break;
    case SampleKind::unsigned_integer: defines.emplace_back("UNSIGNED_SAMPLES"); break;
    case SampleKind::floating: break;
    }
    if (has_wide_integers(source))
        defines.emplace_back("WIDE_INTEGERS");
}

void set_level(const gpu::Program& program, const Source& source) {
    double level = source.threshold.level;
    if (has_wide_integers(source)) {
        level -= source.kind == SampleKind::unsigned_integer ? uint32_key_offset : 0;
        const int base_key = int(std::clamp<double>(
            std::floor(level), std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
        program.set("base_key", base_key);
        level -= base_key;
    }
    program.set("inside_keys", ivec2(source.threshold.first_inside, source.threshold.last_inside));
    program.set("usual_level", as_two_floats(level * usual_scale));
    program.set("tiny_level", as_two_floats(level * tiny_scale));
}

} // namespace

const gpu::Program& program_for_samples(gpu::Device& device, std::string_view name,
                                        std::string_view text, const Source& source,
                                        std::vector<std::string> defines) {
    add_sampler_defines(source, defines);
    const gpu::Program& program = gpu::compute_program(device, name, text, defines);
    set_level(program, source);
    return program;
}

void bind_samples(gpu::Commands& commands, const Source& source) {
    if (source.texture)
        commands.bind_samples(samples_unit, *source.texture);
    else
        commands.provide({{"Samples", gpu::BindableRange(source.buffer).range}});
}

Job job_for_samples(const Source& source) {
    Job job{};
    job.field_size = source.field_size;
    job.texel_size = 1.0F / vec3(source.field_size);
    job.first_word = gpu::BindableRange(source.buffer).skipped_words;
    return job;
}

} // namespace isomarch::march
