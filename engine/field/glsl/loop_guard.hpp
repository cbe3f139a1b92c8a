#pragma once

#include "compute/gpu/device.hpp"
#include "compute/gpu/readback.hpp"
#include "engine/field/glsl/user_glsl.hpp"

#include <deque>

namespace isomarch {

/// How many rounds of loops the driver runs in one invocation. Empty if it sets no limit. Waits.
std::optional<unsigned> loop_limit(gpu::Device& device);

/// Refuses the samples of a user's function if the driver has cut its loops short. It does nothing
/// unless the driver has such a limit and the code has a loop.
class LoopGuard {
public:
    LoopGuard(gpu::Device& device, const UserGlsl& code);

    /// For the pass, which must include loop_guard.glsl.
    std::vector<std::string> defines() const;

    /// Call these around the pass. The second waits for it, as a software driver's dispatch does
    /// anyway, and throws if a loop was cut. Where the device may not wait, a later one throws.
    void begin(gpu::Commands& commands) const;
    void end(gpu::Commands& commands);

private:
    bool is_on() const { return counters_.size() > 0; }

    gpu::Device* device_;
    std::string source_name_;
    std::optional<unsigned> limit_;
    gpu::Buffer counters_;
    gpu::ReadbackPool copies_;
    std::deque<gpu::Readback> unchecked_;
};

} // namespace isomarch
