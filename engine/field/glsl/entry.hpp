#pragma once

#include <string>
#include <string_view>

namespace isomarch::glsl {

/// The function of one `vec3` to sample in `code`, which has no comments: `wanted`, else `map`,
/// else the only one that can be the whole scene or is named as scenes are. Throws, naming `file`,
/// if there is none or several.
std::string choose_entry(std::string_view code, const std::string& wanted, std::string_view file);

/// Whether `code` has a function `color` of a point.
bool defines_color(std::string_view code);

} // namespace isomarch::glsl
