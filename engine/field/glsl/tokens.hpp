#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// GLSL as words and signs. What is taken out of a text is overwritten with spaces, so that all else
// keeps its position and its line number.

namespace isomarch::glsl {

/// An identifier, a keyword, a run of digits, or any one other character. It refers to its text.
using Token = std::string_view;
using Tokens = std::span<const Token>;

bool is_word(Token token);
bool is_one_of(Token token, std::initializer_list<std::string_view> choices);

/// Of code without comments, its directives included.
std::vector<Token> tokens_of(std::string_view code);

struct Directive {
    std::string_view name;
    /// From the `#` to the end of the last line that it continues on.
    std::string_view text;
};

std::vector<Directive> directives_of(std::string_view code);

/// The tokens outside the directives.
std::vector<Token> statement_tokens_of(std::string_view code);

/// The text from the start of one token to the end of another.
std::string_view text_between(Token first, Token last);
std::size_t position_in(std::string_view whole, std::string_view part);

/// Overwrites all but the line ends in `copy`, where `original` has `part`.
void blank(std::string& copy, std::string_view original, std::string_view part);

/// Also without byte order marks, and the no-break spaces that web pages indent with.
std::string without_comments(std::string_view source);

} // namespace isomarch::glsl
