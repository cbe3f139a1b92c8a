#include "engine/app/bench/bandwidth.hpp"

#include "compute/gl/scope.hpp"
#include "engine/app/bench/fill_buffer.comp.hpp"
#include "engine/app/bench/read_buffer.comp.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::app {

double measure_bandwidth(const Context& context, const TimingOptions& options) {
    constexpr std::size_t bytes_per_group = std::size_t{256} * 8 * 16;
    const std::size_t size = std::size_t{context.is_software() ? 64U : 512U} << 20;
    gl::Device& device = gl::device_of(context);
    const std::size_t range_size =
        std::min(size, std::bit_floor(device.limits.storage_block_bytes));
    const gl::Buffer data(device, "bandwidth data", size);
    const gl::Buffer sink(device, "bandwidth sink", sizeof(GLuint));

    const auto sweep = [&](const gl::Program& program) {
        gl::Scope scope(device);
        for (std::size_t offset = 0; offset < size; offset += range_size) {
            scope.provide({{"Data", data.range(offset, range_size)}, {"Sink", sink.whole()}});
            scope.dispatch(program, {range_size / bytes_per_group, 1, 1});
        }
        scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    };
    sweep(gl::compute_program(device, "fill_buffer", shaders::fill_buffer_comp));
    const auto& read = gl::compute_program(device, "read_buffer", shaders::read_buffer_comp);
    return double(size) / time_gpu(context, options, [&] { sweep(read); }).gpu.median;
}

} // namespace isomarch::app
