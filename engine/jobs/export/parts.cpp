#include "engine/jobs/export/parts.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"

#include <isomarch/label_meshes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace isomarch::jobs {
namespace {

constexpr ColorBytes positive_color{214, 72, 60};
constexpr ColorBytes negative_color{62, 110, 208};

Segment segment_in(const InputNotes& notes, LabelValue label) {
    const Segment* const found = notes.segment(label);
    return found == nullptr ? Segment() : *found;
}

void add_parts(LabelMeshes meshes, const InputNotes& notes, Palette& palette, LabelParts& parts) {
    std::vector<std::optional<ColorBytes>> colors;
    colors.reserve(meshes.parts.size());
    for (const LabelMesh& part : meshes.parts)
        colors.push_back(segment_in(notes, part.label).color);

    for (std::size_t index = 0; auto& [label, mesh, neighbours] : meshes.parts) {
        std::vector<ColorBytes> around;
        for (const std::size_t neighbour : neighbours)
            if (const std::optional<ColorBytes>& color = colors[neighbour])
                around.push_back(*color);
        const MeshPart look = look_of(label, notes, palette, around);
        colors[index++] = look.color;
        if (mesh.triangles.empty())
            parts.dropped.push_back(label);
        else
            parts.list.push_back({label, look, std::move(mesh)});
    }
    parts.stopped_short = parts.stopped_short || meshes.stopped_short;
    parts.deviation = std::max(parts.deviation, meshes.deviation);
}

} // namespace

MeshPart look_of(LabelValue label, const InputNotes& notes, Palette& palette,
                 std::span<const ColorBytes> around) {
    const Segment segment = segment_in(notes, label);
    const std::string digits = label.to_string();
    return {segment.name.empty() ? "label " + digits : segment.name,
            segment.color ? *segment.color : palette.next(around),
            io::to_number<std::int64_t>(digits).value_or(std::numeric_limits<std::int64_t>::max())};
}

std::vector<Label> chosen_labels(const ExportJob& job, const Samples& samples) {
    std::vector<Label> found = io::naming_file(job.input, [&] { return labels(samples.parts()); });
    for (const Segment& segment : samples.notes().segments)
        if (segment.is_covered &&
            std::ranges::count(found, LabelValue(segment.label), &Label::value) == 0)
            found.push_back({segment.label});
    const LabelSet wanted = job.input_options.label.value_or(LabelSet::nonzero());
    std::erase_if(found, [&](const Label& label) { return !wanted.contains(label.value); });
    std::ranges::sort(found, {}, &Label::value);
    return found;
}

LabelParts mesh_label_parts(const ExportJob& job, const Samples& samples,
                            const Progress& progress) {
    const InputNotes& notes = samples.notes();
    std::map<int, std::vector<LabelValue>> layers;
    for (const Label& label : chosen_labels(job, samples))
        layers[segment_in(notes, label.value).layer].push_back(label.value);

    FinishOptions finishing = job.finish;
    finishing.progress = progress;
    LabelParts parts;
    Palette palette;
    for (const auto& [layer, labels] : layers) {
        VolumeSource source = samples.source();
        if (layers.size() > 1) {
            ExportJob own = job;
            own.input_options.label = LabelSet::of(labels);
            LazyContext unused;
            source = Samples(own, unused, progress).source();
        }
        add_parts(mesh_labels(source, labels, finishing), notes, palette, parts);
    }
    std::ranges::sort(parts.list, {}, &LabelPart::label);
    return parts;
}

std::vector<std::string> warnings_on(const LabelParts& parts, const ExportJob& job,
                                     const InputNotes& notes) {
    std::vector<std::string> warnings;
    if (parts.list.empty())
        return warnings;
    if (!parts.dropped.empty())
        warnings.push_back(
            fmt::format("{} of the labels have nothing left and are no part, such as {}",
                        parts.dropped.size(), parts.dropped.front().to_string()));

    const std::string asked = job.input_options.label.value_or(LabelSet::nonzero()).to_string();
    for (const std::string_view item : io::split(asked, ",")) {
        const LabelSet some = LabelSet::parse(item);
        const auto is_among = [&](LabelValue label) { return some.contains(label); };
        if (std::ranges::none_of(parts.list, is_among, &LabelPart::label) &&
            std::ranges::none_of(parts.dropped, is_among))
            warnings.push_back(fmt::format("the volume has no label {}", item));
    }
    const auto has_name = [&](LabelValue label) { return notes.segment(label) != nullptr; };
    if (!job.input_options.names.empty() &&
        std::ranges::none_of(parts.list, has_name, &LabelPart::label))
        warnings.push_back(
            fmt::format("{} names none of these labels", utf8(job.input_options.names)));
    return warnings;
}

std::vector<LevelPart> level_parts(const ExportJob& job, const Samples& samples) {
    std::vector<Level> levels = job.levels;
    if (levels.empty())
        levels.push_back(job.level.value_or(Level(3, Level::Kind::sigma)));

    LevelFinder finder(samples.parts());
    Palette palette;
    std::vector<LevelPart> parts;
    std::vector<ColorBytes> colors;
    const auto add = [&](double level, std::optional<Side> inside, ColorBytes color) {
        colors.push_back(job.is_signed && levels.size() == 1 ? color : palette.next(colors));
        parts.push_back(
            {level, inside, {fmt::format("level {:g}", level), colors.back(), std::ssize(colors)}});
    };
    for (const Level& level : levels) {
        const double value = finder.value_of(level);
        if (job.is_signed) {
            add(std::abs(value), Side::above, positive_color);
            add(-std::abs(value), Side::below, negative_color);
        } else {
            add(value, job.inside, {});
        }
    }
    return parts;
}

} // namespace isomarch::jobs
