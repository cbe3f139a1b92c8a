#pragma once

#include <isomarch/grid.hpp>

#include <string_view>

namespace isomarch {

/// A patient's frame, by where +x, +y and +z point: right or left, anterior or posterior, superior.
enum class Space { unknown, ras, lps, las };

/// Such as "RAS", and empty for `unknown`.
[[nodiscard]] std::string_view name(Space space);

/// Takes coordinates from one frame to the other. It changes nothing if either is unknown.
[[nodiscard]] Affine space_change(Space from, Space to);

} // namespace isomarch
