#include "engine/cli/bench/cpu_bench.hpp"

#include "compute/base/fail.hpp"

#include <isomarch/cpu.hpp>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

namespace isomarch::bench {

int usual_thread_count() {
    return tbb::info::default_concurrency();
}

CpuResult bench_on_cpu(const Workload& workload, int threads, const jobs::TimingOptions& options) {
    if (!workload.make_volume)
        fail(ErrorCode::unsupported, "{} needs a GPU; use --device gpu", workload.name);
    const Volume volume = workload.make_volume();
    CpuResult result{volume.info()};
    const auto extract = [&] {
        const Mesh mesh = extract_on_cpu(volume, {.level = workload.level});
        result.vertices = mesh.positions.size();
        result.triangles = mesh.triangles.size();
    };
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    result.time =
        tbb::task_arena(threads).execute([&] { return jobs::time_cpu(options, extract); });
    return result;
}

} // namespace isomarch::bench
