#include "engine/jobs/input/coloring.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/color_bytes.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/jobs/input/reading.hpp"
#include "engine/jobs/input/sources.hpp"

#include <isomarch/color_by.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace isomarch::jobs {
namespace {

/// Nothing if the file lacks that channel.
std::optional<VolumeSource> open_channel(const std::filesystem::path& path, InputOptions options,
                                         int channel) try {
    options.read.channel = channel;
    return open_input(path, options).source;
} catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_argument)
        throw;
    return std::nullopt;
}

/// Empty unless the file has three channels, or a fourth for opacity.
std::vector<VolumeSource> open_rgb(const std::filesystem::path& path, const InputOptions& options) {
    const auto channel = std::bind_front(open_channel, path, options);
    const std::optional blue = options.read.channel ? std::nullopt : channel(2);
    if (!blue || blue->info.holds_labels || channel(4))
        return {};
    return {channel(0).value_or(*blue), channel(1).value_or(*blue), *blue};
}

/// Zero if such values are no colours, as with vectors or orbitals.
double white_for(const VolumeInfo& info, const std::array<double, 2>& span) {
    if (span[0] < 0)
        return 0;
    if (info.type == SampleType::uint8)
        return 255;
    constexpr double most_overshoot = 8; // Of floats whose white was meant to be 1.
    if (is_floating(info.type) && span[1] < most_overshoot)
        return std::max(span[1], 1.0);
    for (const double white : {255, 65535})
        if (span[1] <= white)
            return white;
    return 0;
}

/// How many more neighbours along an axis are equal than unequal, leaving out those that are 0.
std::int64_t surplus_of_equals(const Volume& volume, int axis) {
    std::size_t stride = 1;
    for (int faster = 0; faster < axis; ++faster)
        stride *= volume.grid().size[faster];
    const std::size_t period = stride * volume.grid().size[axis];
    return visit_samples(volume, [&](auto samples) {
        std::int64_t surplus = 0;
        for (std::size_t start = 0; start < samples.size(); start += period)
            for (std::size_t i = start + stride; i < start + period; ++i) {
                const auto here = double(samples[i]);
                const auto before = double(samples[i - stride]);
                if (here != 0 && before != 0)
                    surplus += here == before ? 1 : -1;
            }
        return surplus;
    });
}

/// The labels' census looks along x alone, so it may take a ramp of whole numbers for labels.
bool is_mostly_flat(const VolumeParts& parts) {
    std::array<std::int64_t, 3> surpluses{};
    parts([&](const Volume& part, const Int3&) {
        for (int axis = 0; axis < 3; ++axis)
            surpluses[axis] += surplus_of_equals(part, axis);
    });
    return std::ranges::min(surpluses) >= 0;
}

std::vector<ColorStop> colors_of_labels(const std::vector<Label>& labels, const InputNotes& notes) {
    std::vector<ColorStop> stops;
    bool has_any = false;
    for (const Label& label : labels) {
        ColorStop& stop = stops.emplace_back(ColorStop{label.value.as<double>(), neutral_color});
        if (const Segment* const segment = notes.segment(label.value);
            segment != nullptr && segment->color && label.value != 0) {
            stop.color = from_bytes(*segment->color);
            has_any = true;
        }
    }
    return has_any ? stops : std::vector<ColorStop>();
}

void survey(ColorVolume& volume, std::uint64_t most_bytes, const Progress& progress) {
    volume.span = {HUGE_VAL, -HUGE_VAL};
    for (VolumeSource& source : volume.channels) {
        if (volume.channels.size() * byte_count(source.info) <= most_bytes)
            source = in_memory(source);
        const Histogram values = histogram(slabs_of(source, most_bytes, progress), 1);
        volume.span = {std::min(volume.span[0], values.lowest),
                       std::max(volume.span[1], values.highest)};
    }
}

} // namespace

std::array<double, 2> ColorVolume::range_for(const ColorChoice& choice) const {
    if (choice.colormap != Colormap::coolwarm || span[0] >= 0 || span[1] <= 0)
        return choice.range.value_or(span);
    const double reach = std::max(-span[0], span[1]); // So that 0 is in the pale middle.
    return choice.range.value_or(std::array{-reach, reach});
}

ColorOptions ColorVolume::options_for(const ColorChoice& choice, const VolumeInfo& input) const {
    const auto [low, high] = range_for(choice);
    ColorOptions options{ColorScale(channels.size() > 1
                                        ? Colormap::grey
                                        : choice.colormap.value_or(Colormap::viridis),
                                    low, high),
                         choice.sampling, world_change(input, channels.front().info)};
    if (takes_nearest(choice.sampling, channels.front().info) && !label_colors.empty() &&
        !choice.colormap && !choice.range)
        options.scale = ColorScale(label_colors);
    return options;
}

void ColorVolume::paint(Mesh& mesh, const ColorOptions& options) const {
    if (channels.size() == 1)
        color_by(mesh, channels.front(), options);
    else
        color_by(mesh, std::array{channels[0], channels[1], channels[2]}, options);
}

ColorVolume open_colors(const ColorChoice& choice, const InputOptions& input_options,
                        std::uint64_t most_bytes, const Progress& progress) try {
    if (kind_of(choice.path) != InputKind::volume)
        fail(ErrorCode::invalid_argument, "{}: it is no volume, so it cannot colour a mesh",
             utf8(choice.path));
    InputOptions options{.read = choice.read, .stand_ins = input_options.stand_ins};
    options.read.max_kept_bytes = most_bytes;
    if (ColorVolume rgb{open_rgb(choice.path, options)}; !rgb.channels.empty()) {
        survey(rgb, most_bytes, progress);
        rgb.span = {0, white_for(rgb.channels.front().info, rgb.span)};
        if (choice.colormap)
            rgb.warnings.push_back(fmt::format(
                "{} has colours of its own, so the colour map needs `ColorChoice::channel`",
                utf8(choice.path)));
        if (rgb.span[1] > 0)
            return rgb;
    }

    options.names = input_options.names;
    const OpenInput input = open_input(choice.path, options);
    ColorVolume volume{{input.source}};
    for (const std::string& warning : input.notes.warnings)
        volume.warnings.push_back(fmt::format("{}: {}", utf8(choice.path), warning));
    survey(volume, most_bytes, progress);
    VolumeSource& source = volume.channels.front();
    const VolumeParts parts = slabs_of(source, most_bytes, progress);
    const std::vector<Label> labels = labels_if_any(source, parts, FewValues::are_labels);
    source.info.holds_labels =
        source.info.holds_labels || (!labels.empty() && is_mostly_flat(parts));
    volume.label_colors = colors_of_labels(labels, input.notes);
    return volume;
} catch (const Error& error) {
    // The options for reading this volume are others than the input's.
    std::string message = error.what();
    for (const std::string_view option :
         {"`ReadOptions::series", "`ReadOptions::frame", "`ReadOptions::channel"})
        if (const std::size_t at = message.find(option); at != std::string::npos)
            message.replace(at, option.find(':'), "`ColorChoice");
    throw Error(error.code(), message);
}

} // namespace isomarch::jobs
