#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// Times PrefixSum against the faster of two ways to copy its values. Throws if a sum is wrong.
std::vector<Figures> bench_prefix_sum(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
