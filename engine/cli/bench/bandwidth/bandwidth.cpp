#include "engine/cli/bench/bandwidth/bandwidth.hpp"

#include "engine/cli/bench/bandwidth/buffer_pass.hpp"
#include "engine/cli/bench/bandwidth/fill_buffer.comp.hpp"
#include "engine/cli/bench/bandwidth/read_buffer.comp.hpp"

namespace isomarch::bench {

double measure_bandwidth(const Context& context, const jobs::TimingOptions& options) {
    const std::size_t size = std::size_t{context.is_software() ? 64U : 512U} << 20;
    gpu::Device& device = gpu::device_of(context);
    const gpu::Buffer data(device, "bandwidth data", size);
    const gpu::Buffer sink(device, "bandwidth sink", sizeof(std::uint32_t));

    const auto sweep = [&](const gpu::Program& program) {
        run_buffer_pass(device, program, data, sink, gpu::Use::storage);
    };
    sweep(gpu::compute_program(device, "fill_buffer", shaders::fill_buffer_comp));
    const auto& read = gpu::compute_program(device, "read_buffer", shaders::read_buffer_comp);
    return double(size) / jobs::time_gpu(context, options, [&] { sweep(read); }).gpu.median;
}

} // namespace isomarch::bench
