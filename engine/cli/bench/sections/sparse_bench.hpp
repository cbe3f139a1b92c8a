#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// What a Lipschitz bound gains in a frame of an animated field.
std::vector<Figures> bench_animation(const Context& context, const jobs::TimingOptions& options);

/// How the time to mesh a field in tiles grows with the resolution.
std::vector<Figures> bench_resolution(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
