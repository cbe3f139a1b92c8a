#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text handling that ignores the locale.

namespace isomarch::io {

inline constexpr std::string_view white_space = " \t\r\n";

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

/// Removes the next word from `text` and returns it; empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators = white_space);
/// Removes the next line from `text` and returns it, trimmed.
std::string_view take_line(std::string_view& text);
std::vector<std::string_view> split(std::string_view text,
                                    std::string_view separators = white_space);

/// The start of `text`, with `?` for all that is not printable ASCII.
std::string printable(std::string_view text, std::size_t max_length = 60);

/// Whether the path ends in `ending`, which is in lower case, whatever its own case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

/// The number that is all of `word`, if it is one and a `T` can hold it.
template <typename T>
std::optional<T> to_number(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    T number{};
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

} // namespace isomarch::io
