#include "compute/base/system/utf8.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/json.hpp"
#include "engine/cli/terminal.hpp"
#include "engine/cli/text.hpp"
#include "engine/jobs/export/samples.hpp"
#include "engine/options/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

struct Description {
    VolumeInfo info;
    Histogram values;
    jobs::InputNotes notes;
    double level = 0;
    /// Empty unless the input may be a segmentation.
    std::vector<Label> labels{};
    /// Empty unless the input is GLSL.
    std::string entry{};
    std::vector<ShaderParameter> uniforms{};

    bool has_values() const { return values.non_finite < info.grid.sample_count(); }
};

Description describe(const jobs::ExportJob& job, const Progress& progress) {
    jobs::LazyContext context;
    jobs::Samples samples(job, context, progress);
    samples.load();
    Description found{samples.source().info, samples.histogram(), samples.notes()};
    found.level = jobs::fixed_level(job.kind(), found.info.holds_labels)
                      .value_or(suggest_level(found.values));
    if (job.kind() == jobs::InputKind::volume)
        found.labels =
            jobs::labels_if_any(samples.source(), samples.parts(), FewValues::are_labels);
    if (const FieldShader* shader = samples.shader()) {
        found.entry = shader->entry();
        found.uniforms = shader->parameters();
    }
    return found;
}

Json description_to_json(const Description& found) {
    const Grid& grid = found.info.grid;
    Json json{{"size", grid.size},
              {"dtype", name(found.info.type)},
              {"index_to_world", grid.to_world.rows},
              {"min", found.has_values() ? Json(found.values.lowest) : Json()},
              {"max", found.has_values() ? Json(found.values.highest) : Json()},
              {"mean", found.has_values() ? Json(found.values.mean) : Json()},
              {"deviation", found.has_values() ? Json(found.values.standard_deviation) : Json()},
              {"non_finite", found.values.non_finite},
              {"spacing", grid.to_world.spacing()},
              {"bounds", to_json(grid.bounds())},
              {"units", found.info.units},
              {"space", name(found.info.space)},
              {"level", found.level},
              {"holds_labels", found.info.holds_labels},
              {"warnings", flags::advice_on_reading(found.notes)}};
    json["index_to_world"].push_back({0.0, 0.0, 0.0, 1.0});
    for (const Label& label : found.labels) {
        json["labels"].push_back(
            {{"label", to_json(label.value)}, {"samples", label.sample_count}});
        add_segment(json["labels"].back(), found.notes.segment(label.value));
    }
    for (const Segment& segment : found.notes.segments) {
        json["segments"].push_back({{"label", segment.label}});
        add_segment(json["segments"].back(), &segment);
    }
    if (!found.entry.empty())
        json["entry"] = found.entry;
    for (const ShaderParameter& uniform : found.uniforms)
        json["uniforms"][uniform.name] = uniform.value;
    return json;
}

/// Null unless the input waits for a choice among series.
Json series_to_json(const jobs::ExportJob& job, const Error& error) {
    Json json;
    if (error.code() == ErrorCode::ambiguous && job.kind() == jobs::InputKind::volume &&
        !job.input_options.read.series)
        for (const SeriesInfo& series : list_series(job.input))
            json["series"].push_back({{"index", json["series"].size()},
                                      {"number", series.number},
                                      {"description", series.description},
                                      {"modality", series.modality},
                                      {"size", series.size}});
    return json;
}

/// The labels in ascending order, with runs shortened: "0 to 116, 200".
std::string list_of(const std::vector<Label>& labels) {
    const auto follows = [&](std::size_t i) {
        return labels[i].value.as<std::uint64_t>() - labels[i - 1].value.as<std::uint64_t>() == 1;
    };
    std::string list = labels.front().value.to_string();
    for (std::size_t i = 1; i < labels.size(); ++i) {
        const std::size_t first = i;
        while (follows(i) && i + 1 < labels.size() && follows(i + 1))
            ++i;
        list += (i > first ? " to " : ", ") + labels[i].value.to_string();
    }
    return list;
}

void print_text(const std::filesystem::path& input, const Description& found) {
    const VolumeInfo& info = found.info;
    const std::string units = unit_suffix(info.units);
    const Bounds bounds = info.grid.bounds();
    fmt::print("{}: {} samples of {}\n", utf8(input), fmt::join(info.grid.size, " x "),
               name(info.type));
    print_row("spacing", "{:.6g}{}", fmt::join(info.grid.to_world.spacing(), " x "), units);
    print_row("bounds", "{:.7g} to {:.7g}{}", fmt::join(bounds.lower, ", "),
              fmt::join(bounds.upper, ", "), units);
    for (int row = 0; row < 3; ++row)
        print_row(row == 0 ? "to world" : "", "{:<13.7g}",
                  fmt::join(info.grid.to_world.rows[row], " "));
    if (info.space != Space::unknown)
        print_row("frame", "{}", name(info.space));
    if (found.has_values()) {
        print_row("values", "{} to {}", found.values.lowest, found.values.highest);
        print_row("mean", "{:.7g}", found.values.mean);
        print_row("deviation", "{:.7g}", found.values.standard_deviation);
    }
    if (info.slope != 1 || info.intercept != 0)
        print_row("scaling", "stored * {} {} {}", info.slope, info.intercept < 0 ? '-' : '+',
                  std::abs(info.intercept));
    if (found.values.non_finite > 0)
        print_row("not finite", "{} samples", found.values.non_finite);
    print_row("level", "{} by default{}", found.level,
              info.holds_labels ? ", in the mask of all labels but 0" : "");
    if (!found.labels.empty())
        print_row("labels", "{}", list_of(found.labels));
    for (const Segment& segment : found.notes.segments)
        print_row(fmt::format("segment {}", segment.label), "{}{}", segment.name,
                  segment.color ? fmt::format(", #{:02x}", fmt::join(*segment.color, "")) : "");
    if (!found.entry.empty())
        print_row("function", "{}", found.entry);
    for (const ShaderParameter& uniform : found.uniforms)
        print_row("uniform", "{}={:g}", uniform.name, fmt::join(uniform.value, ","));
}

} // namespace

void run(const InfoCommand& command) try {
    const jobs::ExportJob& job = command.job;
    const Description found = describe(job, ProgressBar().callback());
    if (command.json)
        print_json(description_to_json(found));
    else
        print_text(job.input, found);
    print_warnings(flags::advice_on_reading(found.notes));
    print_warnings(flags::advice_on_options(job));
} catch (const Error& error) {
    const Json series = command.json ? series_to_json(command.job, error) : Json();
    if (series.is_null())
        throw;
    print_json(series);
}

} // namespace isomarch::cli
