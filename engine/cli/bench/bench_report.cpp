#include "engine/cli/bench/bench_report.hpp"

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

double bytes_per_sample(const bench::MethodResult& method, const bench::WorkloadResult& workload) {
    return double(method.status.working_bytes) / double(workload.info.grid.sample_count());
}

std::string time_columns(std::string_view name, const jobs::Timing& timing, double floor_ms) {
    return fmt::format("  {:<27}{:>9.4f}{:>7.1f}%{:>9.4f}{:>8.2f}", name, timing.gpu.median,
                       50 * (timing.gpu.high - timing.gpu.low) / timing.gpu.median, timing.wall_ms,
                       timing.gpu.median / floor_ms);
}

std::string pass_line(const jobs::Timing& timing) {
    std::vector<std::string> passes;
    passes.reserve(timing.passes.size());
    for (const gpu::PassTime& pass : timing.passes)
        passes.push_back(fmt::format("{} {:.4f}", pass.name, pass.milliseconds));
    return fmt::format("      {}\n", fmt::join(passes, ", "));
}

std::string method_line(const bench::MethodResult& method, const bench::WorkloadResult& workload) {
    if (!method.skipped.empty())
        return fmt::format("  {:<27}not run: {}\n", method.name, method.skipped);
    const auto ratio = jobs::speed_ratio(workload.methods.front().timing.gpu, method.timing.gpu);
    return fmt::format(
        "{}{:>8}{:>10.1f}{:>10.3f}\n", time_columns(method.name, method.timing, workload.floor_ms),
        ratio ? fmt::format("{:.2f}", *ratio) : "=", double(method.status.mesh_bytes) / (1 << 20),
        bytes_per_sample(method, workload));
}

Json methods_to_json(const std::vector<bench::MethodResult>& methods,
                     const bench::WorkloadResult& workload) {
    Json all = Json::object();
    for (const bench::MethodResult& method : methods) {
        if (!method.skipped.empty())
            continue;
        Json passes = Json::object();
        for (const gpu::PassTime& pass : method.timing.passes)
            passes[pass.name] = pass.milliseconds;
        all[method.name] = {{"median_ms", method.timing.gpu.median},
                            {"lower_quartile_ms", method.timing.gpu.low},
                            {"upper_quartile_ms", method.timing.gpu.high},
                            {"wall_ms", method.timing.wall_ms},
                            {"passes_ms", passes},
                            {"floor_ratio", method.timing.gpu.median / workload.floor_ms},
                            {"vertices", method.status.vertices},
                            {"mesh_bytes", method.status.mesh_bytes},
                            {"working_bytes", method.status.working_bytes},
                            {"working_bytes_per_sample", bytes_per_sample(method, workload)}};
    }
    return all;
}

} // namespace

std::string to_text(const bench::WorkloadResult& result) {
    const SurfaceStatus& mesh = result.methods.front().status;
    std::string text =
        fmt::format("{}: {} {}, {} vertices, {} triangles, floor {:.4f} ms\n"
                    "  {:<27}{:>9}{:>8}{:>9}{:>8}{:>8}{:>10}{:>10}\n",
                    result.name, fmt::join(result.info.grid.size, " x "), name(result.info.type),
                    mesh.vertices, mesh.triangles, result.floor_ms, "", "GPU ms", "spread",
                    "wall ms", "x floor", "x scan", "mesh MiB", "B/sample");
    for (const bench::MethodResult& method : result.methods) {
        text += method_line(method, result);
        if (method.skipped.empty())
            text += pass_line(method.timing);
    }
    text += time_columns("scan, re-level", result.relevel, result.floor_ms) + "\n";
    text += pass_line(result.relevel);
    for (const bench::MethodResult& experiment : result.experiments)
        text += method_line(experiment, result);
    return text;
}

Json to_json(const bench::WorkloadResult& result) {
    const SurfaceStatus& mesh = result.methods.front().status;
    return {{"name", result.name},
            {"size", result.info.grid.size},
            {"dtype", name(result.info.type)},
            {"vertices", mesh.vertices},
            {"triangles", mesh.triangles},
            {"floor_ms", result.floor_ms},
            {"relevel_ms", result.relevel.gpu.median},
            {"methods", methods_to_json(result.methods, result)},
            {"experiments", methods_to_json(result.experiments, result)}};
}

std::string to_text(const std::vector<bench::Figures>& section) {
    std::string text;
    for (const bench::Figures& line : section) {
        text += fmt::format("  {:<36}", line.name);
        for (const auto& [key, value] : line.values)
            text += value >= 1e4 ? fmt::format("  {} {:.0f}", key, value)
                                 : fmt::format("  {} {:.4g}", key, value);
        text += '\n';
    }
    return text;
}

Json to_json(const std::vector<bench::Figures>& section) {
    Json lines = Json::array();
    for (const bench::Figures& line : section) {
        lines.push_back({{"name", line.name}});
        for (const auto& [key, value] : line.values)
            lines.back()[key] = value;
    }
    return lines;
}

} // namespace isomarch::cli
