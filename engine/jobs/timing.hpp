#pragma once

#include "compute/gpu/timeline.hpp"

#include <isomarch/field.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace isomarch::jobs {

/// The quartiles of some times, in milliseconds.
struct Spread {
    double low = 0;
    double median = 0;
    double high = 0;
};

/// All zero if there are no times.
Spread spread_of(std::vector<double> milliseconds);

/// How many times faster `ours` is than `theirs`; empty if their spreads overlap, so that it is too
/// close to call.
std::optional<double> speed_ratio(const Spread& ours, const Spread& theirs);

struct Timing {
    Spread gpu;
    /// Per run, of runs back to back: a check on `gpu`, and above it if the CPU is what limits.
    double wall_ms = 0;
    /// The median time that issuing one run takes.
    double cpu_ms = 0;
    /// Medians of separate runs with a timestamp after each pass.
    std::vector<gpu::PassTime> passes;
};

struct TimingOptions {
    int runs = 31;
    double warm_up_ms = 400;
};

/// Times `work`, which is done when it returns, by the wall clock.
Spread time_cpu(const TimingOptions& options, const std::function<void()>& work);

/// Times `work`, which issues GPU commands and must not wait for them.
Timing time_gpu(const Context& context, const TimingOptions& options,
                const std::function<void()>& work);

/// Has the next extraction keep nothing from earlier ones, as if the samples had changed.
void forget_earlier_extractions(const Field& field);

} // namespace isomarch::jobs
