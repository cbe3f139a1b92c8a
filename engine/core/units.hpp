#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace isomarch {

/// What turns a length in one unit into the other, however files spell them: 1000 from "m" to "mm".
/// Empty unless both are known.
std::optional<double> unit_factor(std::string_view from, std::string_view to);

/// The unit of lengths in `units` once they are multiplied by `scale`: "m" for "mm" and 0.001.
/// Empty if that has no name, as in a scale model.
std::string scaled_units(const std::string& units, double scale);

} // namespace isomarch
