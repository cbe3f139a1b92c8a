#include "engine/options/advice.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/options/messages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

namespace isomarch::flags {
namespace {

using jobs::ExportJob;
using jobs::ExportReport;
using jobs::InputKind;
using jobs::InputOptions;

std::string as_option(const Bounds& bounds) {
    return fmt::format("{:g},{:g}", fmt::join(bounds.lower, ","), fmt::join(bounds.upper, ","));
}

bool misses_values(const ExportReport& report) {
    const Histogram& values = report.values;
    return !values.bins.empty() && (report.level <= values.lowest || report.level > values.highest);
}

std::string range_of(const Histogram& values) {
    return fmt::format("the values run from {} to {}", values.lowest, values.highest);
}

std::string how_level_misses(const ExportReport& report) {
    return fmt::format("the level is {}, but {}; try --level {}", report.level,
                       range_of(report.values), suggest_level(report.values));
}

std::string why_no_volume_surface(const ExportJob& job, const ExportReport& report) {
    const Histogram& values = report.values;
    if (values.non_finite == report.grid.sample_count())
        return "no sample is finite";
    if (values.bins.empty())
        return fmt::format("the values do not cross {}", report.level);
    if (values.lowest == values.highest)
        return fmt::format("all samples have the value {}", values.lowest);
    if (misses_values(report))
        return how_level_misses(report);
    if (job.input_options.gaps() == Missing::skip && values.non_finite > 0)
        return "every cell that the level crosses has a missing corner; check --mask and --missing";
    return job.input_options.blur > 0
               ? range_of(values) + ", but none crosses the level after the blur; lower --blur"
               : "the grid is one sample thick, so it has no cells; add --cap";
}

std::string why_no_field_surface(const Grid& grid, const Histogram& values, double level) {
    if (values.non_finite == grid.sample_count())
        return "the function is nowhere finite; it may divide by a uniform that needs --set";
    if (level < values.lowest && values.lowest < 0)
        return fmt::format("the level is {}, but the function only falls to {:.4g}; raise --level",
                           level, values.lowest);
    if (values.highest < level)
        return fmt::format("the function is below {} throughout the bounds {}; widen --bounds",
                           level, as_option(grid.bounds()));
    return fmt::format("the function does not cross {} within the bounds {}; raise --resolution if "
                       "the shape is thin, or give other --bounds, or auto, if it is elsewhere",
                       level, as_option(grid.bounds()));
}

std::string why_empty(const ExportJob& job, const ExportReport& report) {
    const double level = report.level;
    const InputOptions& options = job.input_options;
    if (report.label && (level <= 0 || level > 1))
        return "a label's mask runs from 0 to 1; leave out --level";
    if (report.label)
        return options.blur > 0
                   ? "the label is absent or the blur has removed it; lower --blur"
                   : "the label is absent or fills the grid; `isomarch info` lists the labels";
    switch (job.kind()) {
    case InputKind::glsl: return why_no_field_surface(report.grid, report.values, level);
    case InputKind::model:
        return level < 0 ? "the model has shrunk away; raise --level"
                         : "the model encloses no sample; thicken it with a positive --level, or "
                           "raise --resolution";
    case InputKind::volume: break;
    }
    return why_no_volume_surface(job, report);
}

/// Whether a mesh goes beyond the outer samples of an upright grid, as only a cap does.
bool has_cap(const Bounds& mesh, const Grid& grid) {
    const Bounds bounds = grid.bounds();
    const Double3 step = grid.to_world.spacing();
    for (int axis = 0; axis < 3; ++axis)
        if (std::min(mesh.lower[axis] - bounds.lower[axis], bounds.upper[axis] - mesh.upper[axis]) <
            step[axis] / 4)
            return true;
    return false;
}

/// Empty if nothing cuts the surface.
std::string what_cuts(const ExportJob& job, const ExportReport& report) {
    const Grid& grid = report.grid;
    const Measurements& mesh = report.measurements;
    if (!mesh.closed && job.input_options.gaps() == Missing::skip)
        return {};
    if (job.kind() == InputKind::volume || job.input_options.crop)
        return mesh.closed
                   ? ""
                   : "the surface is cut open by the border of the grid; add --cap to close it";
    const std::string cut = fmt::format("the bounds {} cut the shape", as_option(grid.bounds()));
    if (!mesh.closed)
        return cut + " open; widen them with --bounds, or add --cap to close it";
    // The space around a shape has no end, so no bounds would hold it.
    return job.inside != Side::above && has_cap(report.world_bounds, grid)
               ? cut + ", so it is capped there; --bounds widens them"
               : "";
}

void append(std::vector<std::string>& advice, const std::vector<std::string>& more) {
    advice.insert(advice.end(), more.begin(), more.end());
}

std::vector<std::string> advice_on_mesh(const ExportJob& job, const ExportReport& report) {
    if (report.all_dropped)
        return advice_on_finishing(job, report);
    if (report.triangles == 0)
        return {"the surface is empty: " + why_empty(job, report)};
    if (misses_values(report))
        return {"the mesh only walls off the samples that are not finite: " +
                how_level_misses(report)};

    std::vector<std::string> advice;
    if (std::string cut = what_cuts(job, report); !cut.empty())
        advice.push_back(std::move(cut));
    if (report.measurements.closed && report.measurements.volume < 0)
        advice.emplace_back("the surface faces inward, since the grid's border is inside; try the "
                            "other --inside, or add --cap");
    append(advice, advice_on_finishing(job, report));
    return advice;
}

std::string name_labels(std::string_view noun, std::span<const std::string> labels) {
    constexpr std::size_t most_named = 10;
    if (labels.size() > most_named)
        return fmt::format("{} and {} more", name_labels(noun, labels.first(most_named)),
                           labels.size() - most_named);
    return fmt::format("{}{} {}", noun, labels.size() > 1 ? "s" : "", fmt::join(labels, ", "));
}

/// Says each thing once, however many labels or levels it is true of.
std::vector<std::string> advice_on_labels(const ExportJob& job, const ExportReport& total) {
    if (total.labels.empty() && !job.combine)
        return {fmt::format("the volume has no label but 0, so {}",
                            job.keeps_meshes ? "there is no part" : "no file was written")};
    if (total.labels.empty() && !total.all_dropped)
        return {"the volume has no such label, so the mesh is empty; `isomarch info` lists them"};
    std::map<std::string, std::vector<std::string>> labels_by_warning;
    for (const ExportReport& part : total.labels) {
        const std::string label =
            part.label ? part.label->to_string() : fmt::format("{:g}", part.level);
        for (const std::string& warning : advice_on_mesh(job, part))
            labels_by_warning[warning].push_back(label);
    }
    std::vector<std::string> advice = advice_on_finishing(job, total);
    for (const auto& [warning, labels] : labels_by_warning)
        advice.push_back(fmt::format(
            "{}: {}", name_labels(job.has_level_parts() ? "level" : "label", labels), warning));
    return advice;
}

std::vector<std::string> advice_on_colors(const ExportJob& job, const ExportReport& report) {
    const jobs::ColorChoice& color = job.color;
    std::vector<std::string> advice;
    if (report.uncolored > 0)
        advice.push_back(fmt::format(
            "{:.3g}% of the vertices lie outside {} or where it is NaN, so they have no value and "
            "are grey",
            100.0 * double(report.uncolored) / double(report.vertices), utf8(color.path)));
    if (color.path.empty() &&
        (color.colormap || color.range || color.sampling != Sampling::automatic))
        advice.emplace_back("--colormap, --color-range and --color-sampling do nothing without a "
                            "volume for --color-by");
    if (io::has_ending(job.output, ".stl") && (color.is_on() || job.has_parts()))
        advice.emplace_back("STL holds no colours and no parts; write 3MF, GLB or PLY");
    if (job.combines_labels() && (job.device == jobs::Device::gpu || job.gpu != jobs::GpuChoice{} ||
                                  job.method != Method::scan))
        advice.emplace_back("labels are combined on the CPU, so the choice of a GPU does nothing");
    return advice;
}

} // namespace

std::vector<std::string> advice_on_reading(const jobs::InputNotes& notes) {
    std::vector<std::string> advice(notes.warnings.size());
    std::ranges::transform(notes.warnings, advice.begin(), with_flags);
    return advice;
}

std::string advice_on_slope(double seen, double bound) {
    return fmt::format("the function's slope reaches {:.3g}, beyond its Lipschitz bound of {}, so "
                       "surface may be missing; raise the bound, or give --lipschitz 0",
                       seen, bound);
}

std::vector<std::string> advice_on_options(const ExportJob& job) {
    const InputOptions& options = job.input_options;
    const ReadOptions& read = options.read;
    std::vector<std::string> advice;
    if (job.kind() == InputKind::volume &&
        (options.bounds || options.finds_bounds || options.resolution != InputOptions{}.resolution))
        advice.emplace_back("a volume has its own grid, so --resolution and --bounds do nothing; "
                            "--crop takes a part of it");
    if (job.kind() != InputKind::glsl && (!options.entry.empty() || !options.uniforms.empty()))
        advice.emplace_back("the input is not GLSL, so --entry and --set do nothing");
    if (job.sharp && job.finish.smooth > 0)
        advice.emplace_back("--smooth rounds off the edges that --sharp has found");
    if (job.kind() != InputKind::glsl && options.lipschitz)
        advice.emplace_back("the input is not GLSL, so --lipschitz does nothing");
    if (job.kind() != InputKind::glsl && job.device == jobs::Device::cpu &&
        job.gpu != jobs::GpuChoice{})
        advice.emplace_back("the CPU does this job, so --backend and --gpu do nothing");
    if (job.kind() != InputKind::volume &&
        (read.series || read.frame || read.channel || read.spacing || read.raw.size ||
         read.raw.type || read.axes != AxisOrder::zyx || read.flip != ReadOptions{}.flip))
        advice.emplace_back("the input is not a volume, so the options for reading one do nothing");
    return advice;
}

std::vector<std::string> advice_on_finishing(const ExportJob& job, const ExportReport& report) {
    if (report.all_dropped)
        return {"finishing has dropped every part, so the mesh is empty; lower --min-size, or "
                "leave out --fill-cavities"};
    std::vector<std::string> advice;
    if (report.stopped_short && job.finish.tolerance > 0)
        advice.push_back(fmt::format("simplifying stopped short at {} triangles, to stay within "
                                     "--tolerance",
                                     report.triangles));
    else if (report.stopped_short)
        advice.push_back(fmt::format("simplifying stopped short at {} triangles, since dropping "
                                     "more would damage the mesh; --largest or --min-size drops "
                                     "the fragments that cannot shrink",
                                     report.triangles));
    if (report.stayed_solid)
        advice.emplace_back("nothing is more than twice as thick as the wall, so it stays solid; "
                            "lower --hollow");
    if (const std::uint64_t merged = report.merged_vertices; merged > 0)
        advice.push_back(
            fmt::format("{} vertices fell onto others in this format's 32-bit floats; {}", merged,
                        job.center ? "write OBJ" : "add --center, or write OBJ"));
    return advice;
}

std::vector<std::string> advice_on_export(const ExportJob& job, const ExportReport& report) {
    std::vector<std::string> advice = advice_on_reading(report.notes);
    if (report.excess_slope && report.lipschitz)
        advice.push_back(advice_on_slope(*report.excess_slope, *report.lipschitz));
    append(advice,
           job.reports_each() ? advice_on_labels(job, report) : advice_on_mesh(job, report));
    if (const double thin = report.thin_area.value_or(0); thin > 0)
        advice.push_back(fmt::format("{:.3g}% of the surface is that of walls thinner than {}",
                                     100 * thin / report.measurements.area, job.min_wall));
    append(advice, advice_on_colors(job, report));
    append(advice, advice_on_options(job));
    if (!report.gpu_failure.empty())
        advice.push_back(fmt::format("the GPU failed, so the CPU did the job, as it does at once "
                                     "with --device cpu: {}",
                                     report.gpu_failure));
    return advice;
}

} // namespace isomarch::flags
