#include "engine/io/volume/slicer_segments.hpp"

#include "engine/core/color_bytes.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/files/text.hpp"

#include <algorithm>
#include <set>

namespace isomarch::io {
namespace {

using FlatLabel = std::uint16_t;
constexpr std::int64_t last_flat_label = 0xffff;

/// NRRD writes a backslash as two, and a line's end as \n.
std::string unescaped(std::string_view value) {
    std::string text;
    for (std::size_t at = 0; at < value.size(); ++at) {
        const bool is_break = value.substr(at).starts_with("\\n");
        if (is_break || value.substr(at).starts_with("\\\\"))
            ++at;
        text += is_break ? ' ' : value[at];
    }
    return text;
}

/// Each with its value in its own layer.
std::vector<Segment> stated_segments(const SegmentKeys& keys, int layer_count) {
    std::map<int, Segment> by_number;
    for (const auto& [key, value] : keys) {
        std::string_view field = std::string_view(key).substr(std::string_view("segment").size());
        const std::optional<int> number = to_number<int>(take_word(field, "_"));
        if (!number)
            continue;
        // Before Slicer 4.11, each segment was the ones in a layer of its own.
        Segment& segment =
            by_number.try_emplace(*number, Segment{.label = 1, .layer = *number}).first->second;
        if (field == "_name") {
            segment.name = printable_name(unescaped(value));
        } else if (field == "_labelvalue") {
            segment.label = parse_number<std::int64_t>(key, value);
        } else if (field == "_layer") {
            segment.layer = parse_number<int>(key, value);
        } else if (field == "_color" && split(value).size() == 3) {
            const std::vector<float> color = parse_numbers<float>(key, value, 3);
            segment.color = to_color_bytes({color[0], color[1], color[2]});
        }
    }
    std::vector<Segment> segments;
    for (auto& [number, segment] : by_number) {
        if (layer_count == 1)
            segment.layer = 0;
        if (segment.layer >= 0 && segment.layer < layer_count)
            segments.push_back(std::move(segment));
    }
    return segments;
}

/// For each layer that has any, the labels of its values.
using Relabelling = std::map<int, std::map<double, FlatLabel>>;

/// Gives each segment a label of its own.
Relabelling relabel(std::vector<Segment>& segments, const ReadOptions& options) {
    std::int64_t highest = 0;
    for (const Segment& segment : segments)
        highest = std::max(highest, segment.label);
    std::set<std::int64_t> taken;
    Relabelling layers;
    for (Segment& segment : segments) {
        const std::int64_t value = segment.label;
        if (value < 1 || highest >= last_flat_label)
            fail(ErrorCode::unsupported,
                 "its layers can be joined only with labels from 1 to {}; choose one with "
                 "`ReadOptions::channel`",
                 last_flat_label - 1);
        if (!taken.insert(value).second)
            segment.label = ++highest;
        if (!options.wants_segment || options.wants_segment(segment.label))
            layers[segment.layer][double(value)] = FlatLabel(segment.label);
    }
    for (Segment& segment : segments)
        segment.is_covered = layers.upper_bound(segment.layer) != layers.end();
    return layers;
}

void paint_layer(const Volume& layer, const std::map<double, FlatLabel>& labels, FlatLabel* flat) {
    visit_samples(layer, [&](auto samples) {
        for (std::size_t i = 0; i < samples.size(); ++i)
            if (const auto value = double(samples[i]); value >= 1)
                if (const auto found = labels.find(value); found != labels.end())
                    flat[i] = found->second;
    });
}

} // namespace

Source open_slicer_segments(const SegmentKeys& keys, int layer_count, const ReadOptions& options,
                            const std::function<Source(const ReadOptions&)>& open_layer) {
    std::vector<Segment> segments = stated_segments(keys, layer_count);
    if (options.channel || layer_count == 1) {
        Source source = open_layer(options);
        std::erase_if(segments, [&](const Segment& segment) {
            return segment.layer != options.channel.value_or(0);
        });
        source.segments = std::move(segments);
        return source;
    }

    const Relabelling labels = relabel(segments, options);
    std::map<int, Source> layers;
    for (const auto& [layer, values] : labels)
        layers.emplace(layer, open_layer({.frame = options.frame, .channel = layer}));
    Source flat = open_layer({.frame = options.frame, .channel = 0});
    flat.info.type = sample_type_of<FlatLabel>();
    flat.segments = std::move(segments);
    flat.read = [labels, layers = std::move(layers)](const Region& box) {
        Bytes bytes(byte_count(box.size, sample_type_of<FlatLabel>()));
        for (const auto& [layer, source] : layers)
            paint_layer({{.grid = {box.size}, .type = source.info.type}, source.read(box)},
                        labels.at(layer), reinterpret_cast<FlatLabel*>(bytes.data()));
        return bytes;
    };
    if (labels.size() > 1 && !options.wants_segment)
        flat.warnings.emplace_back(
            "its segments lie in layers, so as one label map it lacks what a "
            "later layer covers; `ReadOptions::channel` gives one whole");
    return flat;
}

} // namespace isomarch::io
