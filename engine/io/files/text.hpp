#pragma once

#include "compute/base/fail.hpp"

#include <charconv>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Text handling that ignores the locale.

namespace isomarch::io {

inline constexpr std::string_view white_space = " \t\r\n";
inline constexpr std::string_view decimal_digits = "0123456789";

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

/// Removes the next word from `text` and returns it; empty at the end.
std::string_view take_word(std::string_view& text, std::string_view separators = white_space);
/// Removes the next line from `text` and returns it, trimmed.
std::string_view take_line(std::string_view& text);
std::vector<std::string_view> split(std::string_view text,
                                    std::string_view separators = white_space);

void replace_each(std::string& text, std::string_view old_part, std::string_view new_part);

/// The start of `text`, with `?` for all that is not printable ASCII.
std::string printable(std::string_view text, std::size_t max_length = 60);

/// The same for UTF-8 that a person wrote, of which only control characters are replaced.
std::string printable_name(std::string_view text);

/// With U+FFFD for the bytes that are not UTF-8.
std::string as_utf8(const std::string& text);

/// Whether the path ends in `ending`, which is in lower case, whatever its own case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

/// What a table pairs with `key`.
template <typename Value>
std::optional<Value> look_up(std::string_view key,
                             std::initializer_list<std::pair<std::string_view, Value>> table) {
    for (const auto& [known, value] : table)
        if (key == known)
            return value;
    return std::nullopt;
}

/// The number that is all of `word`, if it is one and a `T` can hold it.
template <typename T>
std::optional<T> to_number(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    T number{};
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

/// The numbers in the value of a header's field; throws unless there are exactly `count`.
template <typename T>
std::vector<T> parse_numbers(std::string_view field, std::string_view value, std::size_t count) {
    std::vector<T> numbers;
    const auto words = split(value);
    for (const std::string_view word : words)
        if (const auto number = to_number<T>(word))
            numbers.push_back(*number);
    if (numbers.size() != count || words.size() != count)
        fail(ErrorCode::bad_data, "{} should be {} {}number{}, but is \"{}\"", field, count,
             std::is_integral_v<T> ? "whole " : "", count == 1 ? "" : "s", printable(trim(value)));
    return numbers;
}

template <typename T>
T parse_number(std::string_view field, std::string_view value) {
    return parse_numbers<T>(field, value, 1)[0];
}

} // namespace isomarch::io
