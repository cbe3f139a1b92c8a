#include "engine/io/mesh/encoder.hpp"

#include "engine/io/files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace isomarch::io {

void Export::mend_parts() {
    const bool labels_fit = std::ranges::all_of(
        options.parts, [](const MeshPart& one) { return std::in_range<std::int32_t>(one.label); });
    for (std::int64_t number = 1; MeshPart & one : options.parts) {
        one.name = as_utf8(printable_name(one.name));
        if (one.name.empty())
            one.name = fmt::format("part {}", number);
        one.label = labels_fit ? one.label : number;
        ++number;
    }
}

bool Export::has_vertex_colors() const {
    return std::ranges::count(attributes, color_attribute, &MeshAttribute::name) > 0;
}

std::vector<ColorBytes> Export::colors_of(const Mesh& piece) const {
    const MeshAttribute* const own = piece.attribute(color_attribute);
    std::vector<ColorBytes> colors(own || has_parts() ? piece.positions.size() : 0);
    for (std::size_t vertex = 0; vertex < colors.size(); ++vertex)
        colors[vertex] = own ? to_color_bytes(color_at(*own, vertex)) : part().color;
    return colors;
}

std::string Export::space_mark() const {
    return options.space == Space::unknown ? "" : fmt::format("SPACE={}", name(options.space));
}

std::vector<std::pair<std::string_view, std::string>> Export::facts() const {
    std::vector<std::pair<std::string_view, std::string>> all;
    const auto add = [&](std::string_view key, const std::string& value) {
        if (!value.empty())
            all.emplace_back(key, printable(value, 200));
    };
    add("generator", "Isomarch");
    add("source", options.source);
    if (options.level)
        add("level", fmt::format("{}", *options.level));
    add("units", options.units);
    if (const auto& [x, y, z] = options.center; options.center != Double3{})
        add("center", fmt::format("{} {} {}", x, y, z));
    if (options.scale != 1)
        add("scale", fmt::format("{}", options.scale));
    return all;
}

std::string Export::comments(std::string_view prefix) const {
    // The frame comes before the source, whose name might look like one.
    std::string lines = space_mark().empty() ? "" : fmt::format("{}{}\n", prefix, space_mark());
    for (const auto& [key, value] : facts())
        lines += fmt::format("{}{}: {}\n", prefix, key, value);
    // In OBJ, a backslash would join the next line to its own.
    std::ranges::replace(lines, '\\', '/');
    return lines;
}

} // namespace isomarch::io
