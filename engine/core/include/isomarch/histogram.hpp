#pragma once

#include <isomarch/volume.hpp>

#include <cstdint>
#include <vector>

namespace isomarch {

/// How a volume's finite values are distributed, after slope and intercept.
struct Histogram {
    /// The least and greatest value; both zero if no sample is finite.
    double lowest = 0;
    double highest = 0;
    /// Equal divisions of [`lowest`, `highest`].
    std::vector<std::uint64_t> bins{};
    /// NaN and infinite samples, which are in no bin.
    std::uint64_t non_finite = 0;
    /// Of the values themselves and not of the bins.
    double mean = 0;
    double standard_deviation = 0;
};

Histogram histogram(const Volume& volume, int bin_count = 256);

/// The value that `percent` of the finite ones lie below, blended from the two nearest as NumPy
/// does. Throws unless it is from 0 to 100, and there is such a value.
[[nodiscard]] double percentile(const Volume& volume, double percent);

/// A level that parts the values into two classes, such as object and background, by Otsu's method.
/// The padding around a CT scan's field of view is left out.
double suggest_level(const Histogram& histogram);

} // namespace isomarch
