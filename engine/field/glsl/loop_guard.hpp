#pragma once

#include "compute/gl/scope.hpp"
#include "engine/field/glsl/user_glsl.hpp"

namespace isomarch {

/// How many rounds of loops the driver runs in one invocation. Empty if it sets no limit.
std::optional<unsigned> loop_limit(gl::Device& device);

/// Refuses the samples of a user's function if the driver has cut its loops short. It does nothing
/// unless the driver has such a limit and the code has a loop.
class LoopGuard {
public:
    LoopGuard(gl::Device& device, const UserGlsl& code);

    /// For the pass, which must include loop_guard.glsl.
    std::vector<std::string> defines() const;
    /// How many storage blocks that adds to the pass.
    std::size_t block_count() const { return limit_ ? 1 : 0; }

    /// Call these around the pass. The second waits for it, as a software driver's dispatch does
    /// anyway, and throws if a loop was cut.
    void begin(gl::Scope& scope) const;
    void end(gl::Scope& scope) const;

private:
    gl::Device* device_;
    std::string source_name_;
    std::optional<unsigned> limit_;
    gl::Buffer counters_;
};

} // namespace isomarch
