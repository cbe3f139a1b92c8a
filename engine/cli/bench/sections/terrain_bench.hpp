#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// A brush stroke in a small world and in a large one, and an update of many dirty chunks.
std::vector<Figures> bench_terrain(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
