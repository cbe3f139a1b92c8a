#pragma once

#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

/// Bytes per millisecond of a plain read of a buffer that is far larger than any cache.
double measure_bandwidth(const Context& context, const jobs::TimingOptions& options);

} // namespace isomarch::bench
