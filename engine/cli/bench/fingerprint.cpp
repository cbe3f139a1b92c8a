#include "engine/cli/bench/fingerprint.hpp"

#include "engine/cli/bench/fingerprint.comp.hpp"
#include "engine/extract/surface_state.hpp"

namespace isomarch::bench {

std::uint32_t fingerprint(const Surface& surface) {
    const auto& state = detail::Access::state(surface);
    gl::Device& device = gl::device_of(state.context);
    const gl::Buffer sum(device, "fingerprint", sizeof(std::uint32_t));
    const gl::Buffer staging(device, "fingerprint copy", sum.size(), gl::BufferUse::readback);
    sum.clear();

    gl::Scope scope(device);
    scope.provide({{"Draws", state.command.whole()},
                   {"Vertices", state.storage.vertices().whole()},
                   {"Indices", state.storage.indices().whole()},
                   {"Sum", sum.whole()}});
    scope.dispatch(gl::compute_program(device, "fingerprint", shaders::fingerprint_comp),
                   {1024, 1, 1});
    scope.gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    staging.copy_from(sum.whole());
    gl::Fence(device).wait();
    return staging.mapped<std::uint32_t>(0, 1).front();
}

} // namespace isomarch::bench
