#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// All our text is UTF-8. On Windows, `path::string` and a path made from a `std::string` would go
// through the user's code page instead. Elsewhere the bytes pass as they are.

namespace isomarch {

inline std::string utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

} // namespace isomarch
