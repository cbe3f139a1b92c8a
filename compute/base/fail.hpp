#pragma once

#include "compute/base/formatted.hpp"

#include <isomarch/error.hpp>

#include <utility>

namespace isomarch {

template <typename... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
    throw Error(code, formatted(message, std::forward<Args>(args)...));
}

} // namespace isomarch
