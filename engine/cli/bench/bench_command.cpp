#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/cli/bench/bandwidth/bandwidth.hpp"
#include "engine/cli/bench/bench_report.hpp"
#include "engine/cli/bench/cpu_bench_command.hpp"
#include "engine/cli/bench/sections/sections.hpp"
#include "engine/cli/commands.hpp"

#include <isomarch/histogram.hpp>

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

constexpr std::string_view legend =
    "GPU ms is the median, and spread is half the range between the quartiles. Under a method are\n"
    "its passes, timed apart. \"x scan\" is its time over scan's, or = if too close to call.\n"
    "B/sample is working memory, beyond the field and the mesh.\n";

struct Plan {
    std::vector<bench::Workload> workloads;
    std::vector<bench::BenchSection> sections;
};

bench::Workload users_workload(const BenchCommand& command) {
    const jobs::Input input = jobs::load_input(command.input, command.options);
    const Histogram values = input.volume ? histogram(*input.volume) : Histogram{0, 1};
    const double level = command.level.value_or(jobs::default_level(input, values));
    const auto make_field = [input, options = command.options](const Context& context) {
        return jobs::open_field(context, input, options).field;
    };
    bench::Workload workload{utf8(command.input.filename()), make_field, level,
                             level + (values.highest - values.lowest) / 1000};
    if (input.volume)
        workload.make_volume = [volume = *input.volume] { return volume; };
    return workload;
}

Plan make_plan(const BenchCommand& command, bool is_software) {
    if (!command.input.empty())
        return {{users_workload(command)}, {}};
    const auto sections = bench::bench_sections();
    if (command.only.empty())
        return {bench::standard_workloads(is_software, command.brain),
                {sections.begin(), sections.end()}};

    std::vector<bench::Workload> workloads = bench::standard_workloads(false, command.brain);
    std::ranges::copy(bench::standard_workloads(true, command.brain),
                      std::back_inserter(workloads));
    Plan plan;
    for (const std::string& name : command.only) {
        const auto workload = std::ranges::find(workloads, name, &bench::Workload::name);
        const auto section = std::ranges::find(sections, name, &bench::BenchSection::name);
        if (workload != workloads.end())
            plan.workloads.push_back(*workload);
        else if (section != sections.end())
            plan.sections.push_back(*section);
        else
            fail(
                ErrorCode::invalid_argument,
                "the benchmark has no workload or section named {}; docs/performance.md lists them",
                name);
    }
    return plan;
}

} // namespace

void run(const BenchCommand& command) {
    if (command.on_cpu) {
        const Plan plan = make_plan(command, false);
        if (!command.only.empty() && !plan.sections.empty())
            fail(ErrorCode::unsupported, "{} needs a GPU; use --device gpu",
                 plan.sections.front().name);
        bench_on_cpu(command, plan.workloads);
        return;
    }
    const Context context = jobs::LazyContext(command.gpu).get();
    const bool is_opengl = context.backend() == Backend::opengl;
    Plan plan = make_plan(command, context.is_software());
    if (!is_opengl && std::erase_if(plan.sections, std::mem_fn(&bench::BenchSection::draws)) > 0 &&
        !command.only.empty())
        fail(ErrorCode::unsupported, "a section that draws needs OpenGL; use --backend opengl");
    jobs::TimingOptions timing =
        context.is_software() ? jobs::TimingOptions{3, 0} : jobs::TimingOptions{};
    timing.runs = command.runs.value_or(timing.runs);
    if (context.is_software())
        fmt::print(stderr,
                   "{} is a software renderer: the standard workloads are smaller, there are fewer "
                   "runs, and the times say nothing about a GPU.\n",
                   context.renderer());

    const auto show = [&](const std::string& text) {
        if (!command.json)
            fmt::print("{}\n", text);
        std::fflush(stdout);
    };
    const double bytes_per_ms = bench::measure_bandwidth(context, timing);
    Json json{{"device", context.renderer()},
              {"backend", name(context.backend())},
              {is_opengl ? "opengl_version" : "vulkan_version", context.version()},
              {"software", context.is_software()},
              {"runs", timing.runs},
              {"read_gb_per_s", bytes_per_ms / 1e6},
              {"workloads", Json::array()}};
    show(fmt::format("{}, {} {}\nA plain read moves {:.1f} GB/s. {} runs each.\n{}",
                     context.renderer(), is_opengl ? "OpenGL" : "Vulkan", context.version(),
                     bytes_per_ms / 1e6, timing.runs, legend));

    for (const bench::Workload& workload : plan.workloads) {
        try {
            const auto result = bench::bench_extraction(context, workload, bytes_per_ms, timing);
            json["workloads"].push_back(to_json(result));
            show(to_text(result));
        } catch (const Error& error) {
            // A small GPU, or a missing scan, should not cost the other standard workloads.
            if (plan.workloads.size() == 1 ||
                (error.code() != ErrorCode::too_large && error.code() != ErrorCode::file_access))
                throw;
            fmt::print(stderr, "{} is left out: {}\n", workload.name, error.what());
        }
    }
    for (const bench::BenchSection& section : plan.sections) {
        const std::vector<bench::Figures> figures = section.run(context, timing);
        json["sections"][std::string(section.name)] = to_json(figures);
        show(fmt::format("{}:\n{}", section.name, to_text(figures)));
    }
    if (command.json)
        print_json(json);
}

} // namespace isomarch::cli
