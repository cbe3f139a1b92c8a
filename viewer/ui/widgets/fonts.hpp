#pragma once

#include <string_view>

/// The files of the typeface Inter, which the build embeds.
namespace isomarch::viewer::fonts {

extern const std::string_view regular;
extern const std::string_view semibold;

} // namespace isomarch::viewer::fonts
