#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

// As much of GLSL's structure as can be told without the preprocessor. What these functions take
// out they overwrite with spaces, so that every line keeps its number.

namespace isomarch::glsl {

/// Overwrites all but the line ends from `first` up to `end`.
void blank(std::string& text, std::size_t first, std::size_t end);

/// Also without byte order marks, and the no-break spaces that web pages indent with.
std::string without_comments(std::string text);

/// The identifiers, keywords and numbers in some code, to which they refer.
std::set<std::string_view> words_in(std::string_view code);

struct Function {
    std::string_view name;
    /// With its braces.
    std::string_view body;
};

/// The functions that `code` defines, to which they refer. It must have no comments.
std::vector<Function> functions_in(std::string_view code);

/// Leaves only prototypes of the functions that `caller` cannot reach, and drops a fragment
/// shader's inputs and outputs. Drawing code is often not valid in a compute shader.
std::string needed_by(std::string_view caller, const std::string& code);

} // namespace isomarch::glsl
