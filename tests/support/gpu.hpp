#pragma once

#include "compute/gl/device.hpp"

#include <isomarch/context.hpp>

namespace isomarch::test {

/// The test program's headless context, held to OpenGL's guaranteed limits. It throws if there is
/// none, so tests fail, not skip.
const Context& gpu();

/// Its functions, for tests that act as the host.
const gl::Api& host_gl();

/// Ends the test program at the first OpenGL debug message of type error in a context.
void abort_on_gl_errors(const Context& context);

/// Under these a small grid takes the passes and dispatches of a large one.
inline constexpr gl::Limits all_grids_large{.small_dispatch_groups = 0,
                                            .direct_dispatch_groups = 0};

/// Lowers the limits of `gpu()` for as long as it lives.
class LoweredLimits {
public:
    explicit LoweredLimits(const gl::Limits& limits);
    LoweredLimits(const LoweredLimits&) = delete;
    LoweredLimits& operator=(const LoweredLimits&) = delete;
    ~LoweredLimits();

private:
    gl::Limits original_;
};

} // namespace isomarch::test
