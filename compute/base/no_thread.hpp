#pragma once

#include <string_view>
#include <system_error>

namespace isomarch {

inline constexpr std::string_view no_thread =
    "no thread can be started, since the process is at its limit of threads or of memory";

/// Such a failure's own message says only that some resource is unavailable. TBB's has no code.
inline bool is_lack_of_thread(const std::exception& failure) {
    const auto* const error = dynamic_cast<const std::system_error*>(&failure);
    return error != nullptr ? error->code() == std::errc::resource_unavailable_try_again
                            : std::string_view(failure.what()).starts_with("pthread_create");
}

} // namespace isomarch
