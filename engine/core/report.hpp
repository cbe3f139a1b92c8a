#pragma once

#include <isomarch/progress.hpp>

#include "compute/base/fail.hpp"

namespace isomarch {

/// Tells `progress`, which may be empty, and throws if it cancels.
inline void report(const Progress& progress, std::string_view stage, double fraction) {
    if (progress && !progress(stage, fraction))
        fail(ErrorCode::cancelled, "cancelled while {}", stage);
}

} // namespace isomarch
