#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace isomarch::glsl {

/// A driver's log with each place written as "file:12:", after a line break. An error beyond the
/// user's last line is in our call of their function, and gets `advice` instead.
std::string with_user_lines(const std::string& log, std::string_view file, std::ptrdiff_t last_line,
                            std::string_view advice);

} // namespace isomarch::glsl
