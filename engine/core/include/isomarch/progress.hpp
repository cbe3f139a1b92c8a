#pragma once

#include <functional>
#include <string_view>

namespace isomarch {

/// Hears how far a long job has come, always on the thread that started the job. `stage` names the
/// current step, such as "smoothing", and lasts only for the call; `fraction` runs from 0 to 1
/// within each stage. Return false to cancel: the job then throws `ErrorCode::cancelled`.
using Progress = std::function<bool(std::string_view stage, double fraction)>;

} // namespace isomarch
