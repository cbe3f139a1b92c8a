#pragma once

#include "compute/base/formatted.hpp"

#include <isomarch/error.hpp>

#include <utility>

namespace isomarch {

/// How a message ends that stands for a `std::bad_alloc`.
inline constexpr std::string_view out_of_memory = "out of memory";

/// A message names an option as `Struct::member`, in backticks, which the programs turn into a
/// flag.
template <typename... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
    throw Error(code, formatted(message, std::forward<Args>(args)...));
}

} // namespace isomarch
