#pragma once

#include <string>

namespace isomarch::jobs {

/// The unit of lengths in `units` once they are multiplied by `scale`: "m" for "mm" and 0.001.
/// Empty if that has no name, as in a scale model.
std::string scaled_units(const std::string& units, double scale);

} // namespace isomarch::jobs
