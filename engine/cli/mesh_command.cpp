#include "compute/base/system/platform.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/json.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/cli/text.hpp"
#include "engine/options/advice.hpp"
#include "engine/options/export_report.hpp"

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

using jobs::ExportReport;

void print_mesh(const ExportReport& report) {
    const Measurements& measured = report.measurements;
    fmt::print("{}: {} vertices, {} triangles", utf8(report.output), report.vertices,
               report.triangles);
    if (report.triangles == 0) {
        fmt::print("\n");
        return;
    }
    fmt::print(", {}\n", measured.closed ? "closed" : "open");
    const auto& [lower, upper] = measured.bounds;
    print_row("size", "{:.6g} x {:.6g} x {:.6g}{}", upper[0] - lower[0], upper[1] - lower[1],
              upper[2] - lower[2], unit_suffix(report.units));
    print_row("area", "{:.7g}{}", measured.area, unit_suffix(report.units, "^2"));
    if (measured.closed)
        print_row("volume", "{:.7g}{}", measured.volume, unit_suffix(report.units, "^3"));
    if (!report.streamed) {
        print_row("components", "{}", measured.components);
        print_row("genus", "{}", measured.genus);
    }
}

void print_labels(const ExportReport& report, bool are_parts) {
    const auto print_line = [](const auto&... columns) {
        fmt::print("{:>10}{:>16}{:>16}{:>12}  {}\n", columns...);
    };
    print_line("label", "volume" + unit_suffix(report.units, "^3"),
               "area" + unit_suffix(report.units, "^2"), "triangles", are_parts ? "name" : "file");
    for (const ExportReport& label : report.labels) {
        const Measurements& measured = label.measurements;
        std::string name = label.part ? label.part->name : utf8(label.output);
        if (const Segment* const segment =
                are_parts ? nullptr : flags::segment_of(label, report.notes))
            name += "  " + segment->name;
        print_line(label.label ? label.label->to_string() : "",
                   measured.closed ? fmt::format("{:.7g}", measured.volume) : "open",
                   fmt::format("{:.7g}", measured.area), label.triangles, name);
    }
    fmt::print("{}{} {}{}: {} vertices, {} triangles\n",
               are_parts ? utf8(report.output) + ", " : "", report.labels.size(),
               are_parts ? "part" : "label", report.labels.size() == 1 ? "" : "s", report.vertices,
               report.triangles);
}

void print_text(const jobs::ExportJob& job, const ExportReport& report, double seconds) {
    if (job.reports_each())
        print_labels(report, job.has_parts());
    else
        print_mesh(report);
    const bool is_chosen =
        !job.level && job.kind() == jobs::InputKind::volume && !report.label && !job.all_labels;
    if (report.label && !job.input_options.label)
        print_row("labels", "all but 0, since the file holds labels; --label picks some");
    if (!job.has_parts())
        print_row("level", "{}{}", report.level,
                  is_chosen ? ", chosen from the histogram; --level sets another" : "");
    if (report.thin_area)
        print_row("thin walls", "{:.4g}{}", *report.thin_area, unit_suffix(report.units, "^2"));
    if (report.deviation)
        print_row("deviation", "{:.3g}{}", *report.deviation, unit_suffix(report.units));
    if (report.color_range)
        print_row("colours", "{:.7g}", fmt::join(*report.color_range, " to "));
    if (report.space != Space::unknown)
        print_row("frame", "{}", name(report.space));
    if (const Bounds box = report.grid.bounds();
        job.input_options.finds_bounds && job.kind() != jobs::InputKind::volume)
        print_row("sampled", "--bounds {:g},{:g}", fmt::join(box.lower, ","),
                  fmt::join(box.upper, ","));
    print_row("device", "{}{}", report.device,
              report.backend ? fmt::format(", through {}", name(*report.backend)) : "");
    print_row("time", "{:.2f} s", seconds);
}

} // namespace

void run(const MeshCommand& command) {
    const auto start = std::chrono::steady_clock::now();
    cancel_on_interrupt();
    const ExportReport report = jobs::run_export(command.job, ProgressBar().callback());
    platform::release_interrupts();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    if (command.json)
        print_json(flags::to_json(command.job, report, time.count()));
    else
        print_text(command.job, report, time.count());
    print_warnings(flags::advice_on_export(command.job, report));
}

} // namespace isomarch::cli
