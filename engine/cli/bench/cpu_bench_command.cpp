#include "engine/cli/bench/cpu_bench_command.hpp"

#include "engine/cli/bench/cpu_bench.hpp"
#include "engine/cli/json.hpp"

#include <isomarch/error.hpp>

#include <fmt/format.h>

namespace isomarch::cli {
namespace {

Json workload_to_json(const std::string& workload, const bench::CpuResult& result) {
    const Json time{{"median_ms", result.time.median},
                    {"lower_quartile_ms", result.time.low},
                    {"upper_quartile_ms", result.time.high}};
    return {{"name", workload},
            {"size", result.info.grid.size},
            {"dtype", name(result.info.type)},
            {"vertices", result.vertices},
            {"triangles", result.triangles},
            {"methods", {{"scan", time}}}};
}

} // namespace

void bench_on_cpu(const BenchCommand& command, std::vector<bench::Workload> workloads) {
    if (command.input.empty() && command.only.empty())
        std::erase_if(workloads, [](const bench::Workload& each) { return !each.make_volume; });
    const int threads = command.threads.value_or(bench::usual_thread_count());
    const jobs::TimingOptions timing{.runs = command.runs.value_or(21)};
    Json json{{"device", "cpu"},
              {"threads", threads},
              {"runs", timing.runs},
              {"workloads", Json::array()}};
    if (!command.json)
        fmt::print("CPU, threads: {}, runs: {}\n{:<24}{:>11}{:>11}{:>11}  quartiles\n", threads,
                   timing.runs, "", "vertices", "triangles", "median ms");

    for (const bench::Workload& workload : workloads) {
        try {
            const bench::CpuResult result = bench::bench_on_cpu(workload, threads, timing);
            json["workloads"].push_back(workload_to_json(workload.name, result));
            if (!command.json)
                fmt::print("{:<24}{:>11}{:>11}{:>11.2f}  {:.2f} to {:.2f}\n", workload.name,
                           result.vertices, result.triangles, result.time.median, result.time.low,
                           result.time.high);
            std::fflush(stdout);
        } catch (const Error& error) {
            if (workloads.size() == 1 || error.code() != ErrorCode::file_access)
                throw;
            fmt::print(stderr, "{} is left out: {}\n", workload.name, error.what());
        }
    }
    if (command.json)
        print_json(json);
}

} // namespace isomarch::cli
