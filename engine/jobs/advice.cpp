#include "engine/jobs/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace isomarch::jobs {
namespace {

std::string as_option(const Bounds& bounds) {
    return fmt::format("{:g},{:g}", fmt::join(bounds.lower, ","), fmt::join(bounds.upper, ","));
}

std::string why_no_volume_surface(const ExportJob& job, const Samples& samples, double level) {
    const Histogram values = samples.histogram();
    if (values.non_finite == samples.source().info.grid.sample_count())
        return "no sample is finite";
    if (values.lowest == values.highest)
        return fmt::format("all samples have the value {}", values.lowest);
    const std::string range =
        fmt::format("the values run from {} to {}", values.lowest, values.highest);
    if (level <= values.lowest || level > values.highest)
        return fmt::format("the level is {}, but {}; try --level {}", level, range,
                           suggest_level(values));
    return job.input_options.blur > 0
               ? range + ", but none crosses the level after the blur; lower --blur"
               : "the grid is one sample thick, so it has no cells; add --cap";
}

std::string why_no_field_surface(const Samples& samples, double level) {
    const Grid& grid = samples.source().info.grid;
    const Histogram values = samples.histogram();
    if (values.non_finite == grid.sample_count())
        return "the function is nowhere finite; it may divide by a uniform that needs --set";
    if (values.highest < level)
        return fmt::format("the function is below {} throughout the bounds {}; widen --bounds",
                           level, as_option(grid.bounds()));
    return fmt::format("the function does not cross {} within the bounds {}; give other --bounds, "
                       "or a higher --resolution if the shape is thin",
                       level, as_option(grid.bounds()));
}

std::string why_empty(const ExportJob& job, const Samples& samples, double level) {
    const InputOptions& options = job.input_options;
    if (options.label && (level <= 0 || level > 1))
        return "a label's mask runs from 0 to 1; leave out --level";
    if (options.label)
        return options.blur > 0
                   ? "the label is absent or the blur has removed it; lower --blur"
                   : "the label is absent or fills the grid; `isomarch info` lists the labels";
    switch (job.kind()) {
    case InputKind::glsl: return why_no_field_surface(samples, level);
    case InputKind::model:
        return level < 0 ? "the model has shrunk away; raise --level"
                         : "the model encloses no sample; thicken it with a positive --level, or "
                           "raise --resolution";
    case InputKind::volume: break;
    }
    return why_no_volume_surface(job, samples, level);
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
std::string what_cuts(const ExportJob& job, const Grid& grid, const Measurements& mesh) {
    if (job.kind() == InputKind::volume || job.input_options.crop)
        return mesh.closed
                   ? ""
                   : "the surface is cut open by the border of the grid; add --cap to close it";
    const std::string cut = fmt::format("the bounds {} cut the shape", as_option(grid.bounds()));
    if (!mesh.closed)
        return cut + " open; widen them with --bounds, or add --cap to close it";
    // The space around a shape has no end, so no bounds would hold it.
    return job.inside != Side::above && has_cap(mesh.bounds, grid)
               ? cut + ", so it is capped there; --bounds widens them"
               : "";
}

} // namespace

std::vector<std::string> advice_on_options(const ExportJob& job) {
    const InputOptions& options = job.input_options;
    const ReadOptions& read = options.read;
    std::vector<std::string> advice;
    if (job.kind() == InputKind::volume &&
        (options.bounds || options.resolution != InputOptions{}.resolution))
        advice.emplace_back("a volume has its own grid, so --resolution and --bounds do nothing; "
                            "--crop takes a part of it");
    if (job.kind() != InputKind::glsl && (!options.entry.empty() || !options.uniforms.empty()))
        advice.emplace_back("the input is not GLSL, so --entry and --set do nothing");
    if (job.kind() != InputKind::volume && (read.series || read.frame || read.channel ||
                                            read.spacing || read.raw.size || read.raw.type))
        advice.emplace_back("the input is not a volume, so the options for reading one do nothing");
    return advice;
}

std::vector<std::string> advice_on_finishing(const ExportJob& job, const Written& written) {
    if (written.all_dropped)
        return {"finishing has dropped every part, so the mesh is empty; lower --min-size, or "
                "leave out --fill-cavities"};
    std::vector<std::string> advice;
    if (written.stopped_short)
        advice.push_back(fmt::format("simplifying stopped short at {} triangles, since dropping "
                                     "more would damage the mesh; --largest or --min-size drops "
                                     "the fragments that cannot shrink",
                                     written.triangles));
    if (const std::uint64_t merged = written.report.merged_vertices; merged > 0)
        advice.push_back(
            fmt::format("{} vertices fell onto others in this format's 32-bit floats; {}", merged,
                        job.center ? "write OBJ" : "add --center, or write OBJ"));
    return advice;
}

std::vector<std::string> advice_on_mesh(const ExportJob& job, const Samples& samples, double level,
                                        const Written& written) {
    if (written.all_dropped)
        return advice_on_finishing(job, written);
    if (written.triangles == 0)
        return {"the surface is empty: " + why_empty(job, samples, level)};

    std::vector<std::string> advice;
    if (std::string cut = what_cuts(job, samples.source().info.grid, written.measurements);
        !cut.empty())
        advice.push_back(std::move(cut));
    if (written.measurements.closed && written.measurements.volume < 0)
        advice.emplace_back("the surface faces inward, since the grid's border is inside; try the "
                            "other --inside, or add --cap");
    std::ranges::copy(advice_on_finishing(job, written), std::back_inserter(advice));
    return advice;
}

} // namespace isomarch::jobs
