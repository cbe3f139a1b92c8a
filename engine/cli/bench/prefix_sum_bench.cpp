#include "engine/cli/bench/prefix_sum_bench.hpp"

#include "compute/base/fail.hpp"
#include "engine/cli/bench/buffer_pass.hpp"
#include "engine/cli/bench/copy_buffer.comp.hpp"
#include "engine/cli/bench/fill_buffer.comp.hpp"

#include <isomarch/prefix_sum.hpp>

#include <algorithm>
#include <numeric>

namespace isomarch::bench {
namespace {

void check_sums(const gl::Device& device, const gl::Buffer& input, const gl::Buffer& output) {
    const auto read = [&](const gl::Buffer& buffer) {
        std::vector<GLuint> values(buffer.size() / sizeof(GLuint));
        device.api().GetNamedBufferSubData(buffer.name(), 0, GLsizeiptr(buffer.size()),
                                           values.data());
        return values;
    };
    const std::vector<GLuint> values = read(input);
    std::vector<GLuint> expected(values.size());
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
    if (read(output) != expected)
        fail(ErrorCode::shader, "the prefix sum is wrong on {}", device.renderer());
}

} // namespace

std::vector<Figures> bench_prefix_sum(const Context& context, const jobs::TimingOptions& options) {
    const int exponent = context.is_software() ? 20 : 26;
    const std::size_t size = sizeof(GLuint) << exponent;
    gl::Device& device = gl::device_of(context);
    const gl::Buffer input(device, "values", size);
    const gl::Buffer output(device, "sums", size);
    const auto sweep = [&](const gl::Program& program) {
        run_buffer_pass(device, program, input, output,
                        GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    };
    sweep(gl::compute_program(device, "fill_buffer", shaders::fill_buffer_comp));

    const auto& copy = gl::compute_program(device, "copy_buffer", shaders::copy_buffer_comp);
    const double shader_ms = jobs::time_gpu(context, options, [&] { sweep(copy); }).gpu.median;
    const double driver_ms =
        jobs::time_gpu(context, options, [&] { output.copy_from(input.whole()); }).gpu.median;
    PrefixSum sum(context);
    const jobs::Timing timing = jobs::time_gpu(
        context, options, [&] { sum.run({input.name(), 0, size}, {output.name(), 0, size}); });
    check_sums(device, input, output);

    Figures sums{fmt::format("prefix sum of 2^{} values", exponent),
                 {{"gpu_ms", timing.gpu.median},
                  {"times_copy", timing.gpu.median / std::min(shader_ms, driver_ms)}}};
    for (const gl::PassTime& pass : timing.passes)
        sums.values.emplace_back(pass.name + "_ms", pass.milliseconds);
    return {sums,
            {"copy by a shader", {{"gpu_ms", shader_ms}}},
            {"copy by the driver", {{"gpu_ms", driver_ms}}}};
}

} // namespace isomarch::bench
