#pragma once

#include "engine/cli/bench/workloads.hpp"
#include "engine/jobs/timing.hpp"

namespace isomarch::bench {

struct CpuResult {
    VolumeInfo info;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    jobs::Spread time{};
};

/// How many threads the CPU mesher uses unless it is told otherwise.
int usual_thread_count();

/// Times `extract_on_cpu` as a user calls it: each run makes and frees a whole new Mesh.
CpuResult bench_on_cpu(const Workload& workload, int threads, const jobs::TimingOptions& options);

} // namespace isomarch::bench
