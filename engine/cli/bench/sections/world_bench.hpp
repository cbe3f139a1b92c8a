#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// A world from its first picture through a flight to a brush stroke.
std::vector<Figures> bench_world(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
