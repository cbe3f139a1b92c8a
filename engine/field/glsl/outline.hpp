#pragma once

#include "engine/field/glsl/tokens.hpp"

// As much of the structure of GLSL without comments as can be told without the preprocessor.

namespace isomarch::glsl {

struct Function {
    Token name;
    /// With its braces.
    std::string_view body;
};

/// The functions that `code` defines, to which they refer.
std::vector<Function> functions_in(std::string_view code);

/// Leaves only prototypes of the functions that `caller` cannot reach, and drops a fragment
/// shader's inputs and outputs. Drawing code is often not valid in a compute shader.
std::string needed_by(std::string_view caller, std::string_view code);

} // namespace isomarch::glsl
