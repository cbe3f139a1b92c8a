#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// The viewer's frames, without its panels: extraction, shadows and drawing with 4x anti-aliasing.
std::vector<Figures> bench_frame(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
