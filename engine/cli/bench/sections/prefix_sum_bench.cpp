#include "engine/cli/bench/sections/prefix_sum_bench.hpp"

#include "compute/base/fail.hpp"
#include "compute/gpu/readback.hpp"
#include "engine/cli/bench/bandwidth/buffer_pass.hpp"
#include "engine/cli/bench/bandwidth/copy_buffer.comp.hpp"
#include "engine/cli/bench/bandwidth/fill_buffer.comp.hpp"

#include <isomarch/prefix_sum.hpp>

#include <algorithm>
#include <numeric>

namespace isomarch::bench {
namespace {

void check_sums(gpu::Device& device, const gpu::Buffer& input, const gpu::Buffer& output) {
    const gpu::Readback given = gpu::read_back(device, input.whole());
    const gpu::Readback found = gpu::read_back(device, output.whole());
    const auto values = given.get<std::uint32_t>();
    std::vector<std::uint32_t> expected(values.size());
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
    if (!std::ranges::equal(found.get<std::uint32_t>(), expected))
        fail(ErrorCode::shader, "the prefix sum is wrong on {}", device.renderer());
}

} // namespace

std::vector<Figures> bench_prefix_sum(const Context& context, const jobs::TimingOptions& options) {
    const int exponent = context.is_software() ? 20 : 26;
    const std::size_t size = sizeof(std::uint32_t) << exponent;
    gpu::Device& device = gpu::device_of(context);
    const gpu::Buffer input(device, "values", size);
    const gpu::Buffer output(device, "sums", size);
    const auto sweep = [&](const gpu::Program& program) {
        run_buffer_pass(device, program, input, output,
                        gpu::Use::storage | gpu::Use::buffer_transfer);
    };
    sweep(gpu::compute_program(device, "fill_buffer", shaders::fill_buffer_comp));

    const auto& copy = gpu::compute_program(device, "copy_buffer", shaders::copy_buffer_comp);
    const double shader_ms = jobs::time_gpu(context, options, [&] { sweep(copy); }).gpu.median;
    const double driver_ms =
        jobs::time_gpu(context, options, [&] { output.copy_from(input.whole()); }).gpu.median;
    PrefixSum sum(context);
    const jobs::Timing timing = jobs::time_gpu(context, options, [&] {
        sum.run(to_slice(device, input.whole()), to_slice(device, output.whole()));
    });
    check_sums(device, input, output);

    Figures sums{fmt::format("prefix sum of 2^{} values", exponent),
                 {{"gpu_ms", timing.gpu.median},
                  {"times_copy", timing.gpu.median / std::min(shader_ms, driver_ms)}}};
    for (const gpu::PassTime& pass : timing.passes)
        sums.values.emplace_back(pass.name + "_ms", pass.milliseconds);
    return {sums,
            {"copy by a shader", {{"gpu_ms", shader_ms}}},
            {"copy by the driver", {{"gpu_ms", driver_ms}}}};
}

} // namespace isomarch::bench
