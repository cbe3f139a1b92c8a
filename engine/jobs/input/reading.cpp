#include "engine/jobs/input/reading.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/report.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/formats.hpp"
#include "engine/jobs/input/sources.hpp"

#include <isomarch/blur.hpp>
#include <isomarch/distance_field.hpp>
#include <isomarch/mesh_file.hpp>
#include <isomarch/sharpen.hpp>

#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace isomarch::jobs {
namespace {

using Path = std::filesystem::path;

/// The readers of volumes know nothing of the other kinds of input.
std::string other_inputs(const Path& path) {
    for (const char* const ending : {".txt", ".fs", ".fsh", ".comp", ".shader"})
        if (io::has_ending(path, ending))
            return "; if it holds a GLSL field, rename it to end in .glsl";
    return fmt::format("; a model in {}; a field in {}", fmt::join(model_extensions(), " "),
                       fmt::join(glsl_endings, " "));
}

OpenInput open_volume(const Path& path, const ReadOptions& read, const InputOptions& options) try {
    if (const auto given = options.stand_ins.find(path); given != options.stand_ins.end()) {
        if (read.series || read.frame || read.channel)
            fail(ErrorCode::invalid_argument,
                 "{} is one volume, with no series, frame or channel to choose", utf8(path));
        return {given->second};
    }
    const auto reader = std::make_shared<VolumeReader>(path, read);
    return {{reader->info(), [reader](const Region& box) { return reader->read(box); }},
            {reader->segments(), reader->warnings()}};
} catch (const Error& error) {
    if (std::string_view(error.what()).find(io::unknown_ending) == std::string_view::npos)
        throw;
    throw Error(error.code(), error.what() + other_inputs(path));
}

OpenInput open_model(const Path& path, const InputOptions& options, const Progress& progress) {
    const auto model = std::make_shared<const Mesh>(load_model(path));
    const DistanceFieldOptions sampling{options.resolution, options.bounds, options.offset,
                                        blur_halo(options.blur), progress};
    VolumeSource source = distance_source(*model, sampling);
    if (byte_count(source.info) <= options.read.max_kept_bytes)
        source = in_memory(source);
    return {std::move(source),
            {},
            [model, made = FieldProbe()](std::span<const Double3> points, double step) mutable {
                return (made ? made : made = distance_probe(*model))(points, step);
            }};
}

void add_names(std::vector<Segment>& segments, const std::vector<Segment>& table) {
    std::map<std::int64_t, std::size_t> places;
    for (std::size_t place = 0; const Segment& segment : segments)
        places.emplace(segment.label, place++);
    for (const Segment& named : table) {
        const auto [place, is_new] = places.emplace(named.label, segments.size());
        Segment& segment = is_new ? segments.emplace_back(named) : segments[place->second];
        segment.name = named.name.empty() ? segment.name : named.name;
        segment.color = named.color ? named.color : segment.color;
    }
}

bool lie_apart(const VolumeInfo& one, const VolumeInfo& other) {
    const glm::dmat4 difference = to_glm(one.grid.to_world) - to_glm(other.grid.to_world);
    double distance = glm::length(difference[3]);
    for (int axis = 0; axis < 3; ++axis)
        distance += glm::length(difference[axis]) * one.grid.size[axis];
    return !one.units.empty() && one.units == other.units &&
           distance > std::ranges::max(one.grid.to_world.spacing());
}

} // namespace

OpenInput open_input(const Path& path, const InputOptions& options, const Progress& progress) {
    report(progress, "reading", 0);
    if (kind_of(path) == InputKind::model)
        return io::naming_file(path, [&] { return open_model(path, options, progress); });
    ReadOptions read = options.read;
    if (options.label)
        read.wants_segment = [labels = *options.label](std::int64_t label) {
            return labels.contains(label);
        };
    const std::vector<Segment> table =
        options.names.empty() ? std::vector<Segment>() : load_label_names(options.names);
    OpenInput input = open_volume(path, read, options);
    add_names(input.notes.segments, table);
    return input;
}

void restrict_input(OpenInput& input, const InputOptions& options) {
    if (!options.mask.empty()) {
        const ReadOptions& read = options.read;
        const ReadOptions alike{.spacing = read.spacing,
                                .axes = read.axes,
                                .flip = read.flip,
                                .max_kept_bytes = read.max_kept_bytes};
        const VolumeSource mask = open_volume(options.mask, alike, options).source;
        const Int3& size = input.source.info.grid.size;
        if (mask.info.grid.size != size)
            fail(ErrorCode::invalid_argument, "{}: the mask has {} samples, but the input has {}",
                 utf8(options.mask), fmt::join(mask.info.grid.size, " x "), fmt::join(size, " x "));
        if (lie_apart(input.source.info, mask.info))
            input.notes.warnings.emplace_back("the mask's file puts it elsewhere than the input, "
                                              "but it is applied sample by sample");
        input.source = within_mask(input.source, mask);
    }
    if (options.crop)
        input.source = cropped(input.source, *options.crop);
}

std::optional<LabelSet> labels_to_mesh(const VolumeInfo& info, const InputOptions& options) {
    return options.label || options.keeps_values || !info.holds_labels ? options.label
                                                                       : LabelSet::nonzero();
}

void note_lost_labels(const VolumeSource& source, const VolumeParts& parts, double level,
                      InputNotes& notes) {
    std::vector<Label> labels = labels_if_any(source, parts, FewValues::may_be_scan);
    if (labels.empty() || labels[0].value != 0 || std::abs(level) > 0x1p62)
        return;
    const LabelValue first_kept = std::int64_t(std::ceil(level));
    const auto lost = std::ranges::count_if(
        labels, [&](const Label& label) { return label.value != 0 && label.value < first_kept; });
    if (lost > 0)
        notes.warnings.push_back(fmt::format(
            "it looks like a label map, and the level {:g} leaves out {} of its {} labels; give "
            "`InputOptions::label` nonzero for all of them, or a list such as 1,2,10-15",
            level, lost, labels.size() - 1));
}

} // namespace isomarch::jobs
