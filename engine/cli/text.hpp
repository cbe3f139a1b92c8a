#pragma once

#include "engine/io/files/text.hpp"

#include <fmt/format.h>

// The plain-text reports: a heading, then a name and a value on each line.

namespace isomarch::cli {

template <typename... Args>
void print_row(std::string_view name, fmt::format_string<Args...> value, Args&&... args) {
    fmt::print("  {:<12}{}\n", name, fmt::format(value, std::forward<Args>(args)...));
}

/// They come after the results, where a user at a terminal looks first.
inline void print_warnings(const std::vector<std::string>& warnings) {
    std::fflush(stdout);
    for (const std::string& warning : warnings)
        fmt::print(stderr, "isomarch: warning: {}\n", warning);
}

/// What follows a figure: " mm^2", or nothing if the unit is unknown.
inline std::string unit_suffix(const std::string& units, std::string_view power = {}) {
    return units.empty() ? "" : fmt::format(" {}{}", io::printable(units), power);
}

} // namespace isomarch::cli
