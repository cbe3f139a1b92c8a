#include "engine/io/files/text.hpp"

#include "compute/base/system/utf8.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace isomarch::io {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = char(c - 'A' + 'a');
    return lower;
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trim(line);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (auto word = take_word(text, separators); !word.empty(); word = take_word(text, separators))
        words.push_back(word);
    return words;
}

void replace_each(std::string& text, std::string_view old_part, std::string_view new_part) {
    for (auto at = text.find(old_part); at != std::string::npos;
         at = text.find(old_part, at + new_part.size()))
        text.replace(at, old_part.size(), new_part);
}

std::string printable(std::string_view text, std::size_t max_length) {
    std::string shown(text.substr(0, max_length));
    std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return shown;
}

std::string printable_name(std::string_view text) {
    constexpr std::size_t max_length = 200;
    std::string shown(trim(text).substr(0, max_length));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return shown;
}

std::string as_utf8(const std::string& text) {
    using Json = nlohmann::json;
    return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool has_ending(const std::filesystem::path& path, std::string_view ending) {
    return lower_case(utf8(path)).ends_with(ending);
}

} // namespace isomarch::io
