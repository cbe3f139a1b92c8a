#include "engine/field/glsl/tokens.hpp"

#include <algorithm>

namespace isomarch::glsl {
namespace {

bool is_in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/// Removes the next token from `code` and returns it; empty at the end.
Token take_token(std::string_view& code) {
    code.remove_prefix(std::ranges::find_if_not(code, is_space) - code.begin());
    const std::size_t word_length = std::ranges::find_if_not(code, is_in_word) - code.begin();
    const Token token = code.substr(0, std::max<std::size_t>(word_length, 1));
    code.remove_prefix(token.size());
    return token;
}

/// The comment or unseen character that `text` starts with, if any.
std::string_view leading_filler(std::string_view text) {
    if (text.starts_with("//"))
        return text.substr(0, text.find('\n'));
    if (text.starts_with("/*"))
        return text.substr(0, std::min(text.find("*/", 2), text.size()) + 2);
    for (const std::string_view unseen : {"\xEF\xBB\xBF", "\xC2\xA0"})
        if (text.starts_with(unseen))
            return text.substr(0, unseen.size());
    return {};
}

} // namespace

bool is_word(Token token) {
    return !token.empty() && is_in_word(token.front());
}

bool is_one_of(Token token, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, token) != choices.end();
}

std::vector<Token> tokens_of(std::string_view code) {
    std::vector<Token> tokens;
    for (Token token = take_token(code); !token.empty(); token = take_token(code))
        tokens.push_back(token);
    return tokens;
}

std::vector<Directive> directives_of(std::string_view code) {
    constexpr auto none = std::string_view::npos;
    std::vector<Directive> directives;
    for (std::size_t at = code.find('#'); at != none;) {
        std::size_t end = code.find('\n', at);
        while (end != none && code[code.find_last_not_of('\r', end - 1)] == '\\')
            end = code.find('\n', end + 1);
        const std::string_view text = code.substr(at, end - at);
        std::string_view rest = text.substr(1);
        directives.push_back({take_token(rest), text});
        at = code.find('#', end);
    }
    return directives;
}

std::vector<Token> statement_tokens_of(std::string_view code) {
    std::vector<Token> tokens;
    const auto add = [&](std::string_view statements) {
        std::ranges::copy(tokens_of(statements), std::back_inserter(tokens));
    };
    std::size_t start = 0;
    for (const Directive& directive : directives_of(code)) {
        add(code.substr(start, position_in(code, directive.text) - start));
        start = position_in(code, directive.text) + directive.text.size();
    }
    add(code.substr(start));
    return tokens;
}

std::string_view text_between(Token first, Token last) {
    return {first.begin(), last.end()};
}

std::size_t position_in(std::string_view whole, std::string_view part) {
    return std::size_t(part.data() - whole.data());
}

void blank(std::string& copy, std::string_view original, std::string_view part) {
    std::ranges::replace_if(
        std::span(copy).subspan(position_in(original, part), part.size()),
        [](char c) { return c != '\n'; }, ' ');
}

std::string without_comments(std::string_view source) {
    std::string code(source);
    for (std::string_view rest = source; !rest.empty();) {
        const std::string_view filler = leading_filler(rest);
        if (!filler.empty())
            blank(code, source, filler);
        rest.remove_prefix(std::max<std::size_t>(filler.size(), 1));
    }
    return code;
}

} // namespace isomarch::glsl
