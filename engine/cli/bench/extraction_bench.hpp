#pragma once

#include "engine/cli/bench/workloads.hpp"
#include "engine/jobs/timing.hpp"

#include <isomarch/surface.hpp>

namespace isomarch::bench {

/// The result of one method, or of one experiment on a method.
struct MethodResult {
    std::string name;
    /// Why it has no figures, if it has none.
    std::string skipped{};
    jobs::Timing timing{};
    SurfaceStatus status{};
};

struct WorkloadResult {
    std::string name;
    VolumeInfo info{};
    /// The time to read the field and write the `scan` mesh once, at the memory's full bandwidth.
    double floor_ms = 0;
    /// Of `scan`, on samples that it has seen before.
    jobs::Timing relevel{};
    /// In the order of `all_methods`.
    std::vector<MethodResult> methods{};
    std::vector<MethodResult> experiments{};
};

/// Throws if the workload is beyond the device, or if two methods give different triangles.
WorkloadResult bench_extraction(const Context& context, const Workload& workload,
                                double bytes_per_ms, const jobs::TimingOptions& options);

} // namespace isomarch::bench
