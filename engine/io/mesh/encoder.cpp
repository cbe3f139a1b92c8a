#include "engine/io/mesh/encoder.hpp"

#include "engine/io/files/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace isomarch::io {

std::string Export::comments(std::string_view prefix) const {
    std::string lines;
    const auto add = [&](std::string_view key, std::string value) {
        // In OBJ, a backslash would join the next line to this one.
        std::ranges::replace(value, '\\', '/');
        if (!value.empty())
            lines += fmt::format("{}{}: {}\n", prefix, key, printable(value, 200));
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
    return lines;
}

} // namespace isomarch::io
