#pragma once

#include <fmt/format.h>

#include <string>

namespace isomarch {

std::string formatted_from(fmt::string_view text, fmt::format_args arguments);

/// `fmt::format` for the modules that link no library. With fmt as headers alone, each of their
/// files would otherwise compile all of it again.
template <typename... Args>
std::string formatted(fmt::format_string<Args...> text, Args&&... args) {
#if FMT_VERSION >= 100000
    return formatted_from(text.get(), fmt::make_format_args(args...));
#else
    return formatted_from(text, fmt::make_format_args(args...));
#endif
}

} // namespace isomarch
