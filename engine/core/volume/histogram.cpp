#include <isomarch/histogram.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/volume/volume_parts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch {
namespace {

/// The number with the fewest digits in the middle half of an interval: easy to read and to retype.
double roundest_between(double lower, double upper) {
    const double middle = lower / 2 + upper / 2;
    const double slack = upper / 4 - lower / 4;
    for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
        const int decimals = digits - 1 - int(std::floor(std::log10(std::abs(middle) + slack)));
        const double scale = std::pow(10.0, std::abs(decimals));
        const double rounded =
            decimals >= 0 ? std::round(middle * scale) / scale : std::round(middle / scale) * scale;
        if (std::abs(rounded - middle) <= slack)
            return rounded + 0.0; // Adding zero turns -0 into 0.
    }
    return middle;
}

double bin_center(const Histogram& histogram, std::size_t bin) {
    return std::lerp(histogram.lowest, histogram.highest,
                     (double(bin) + 0.5) / double(histogram.bins.size()));
}

/// CT scanners fill the corners around their round field of view with one value far below air's
/// -1000. It is no class of its own, or the surface would be that cylinder.
std::vector<std::uint64_t> bins_without_padding(const Histogram& histogram) {
    constexpr double air = -1000;
    constexpr double noise = 300;
    constexpr double highest_padding = -1500;
    std::vector<std::uint64_t> bins = histogram.bins;
    std::vector<std::size_t> filled;
    for (std::size_t bin = 0; bin < bins.size(); ++bin)
        if (bins[bin] > 0)
            filled.push_back(bin);
    if (filled.size() > 2 && filled[1] > 1 && histogram.lowest <= highest_padding &&
        std::abs(bin_center(histogram, filled[1]) - air) < noise)
        bins.front() = 0;
    return bins;
}

} // namespace

Histogram histogram(const Volume& volume, int bin_count) {
    return histogram(as_one_part(volume), bin_count);
}

Histogram histogram(const VolumeParts& parts, int bin_count) {
    if (bin_count < 1)
        fail(ErrorCode::invalid_argument, "a histogram needs at least 1 bin, not {}", bin_count);

    double lowest = std::numeric_limits<double>::infinity();
    double highest = -lowest;
    for_each_value(parts, [&](double value, std::uint64_t) {
        if (std::isfinite(value)) {
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
    });
    if (lowest > highest)
        lowest = highest = 0;

    Histogram result{lowest, highest, std::vector<std::uint64_t>(bin_count)};
    // Halves, since the whole span may exceed the largest double.
    const double half_span = std::max(highest / 2 - lowest / 2, std::numeric_limits<double>::min());
    // The moments are taken of places within the span, which neither overflow nor cancel.
    double finite = 0;
    double sum = 0;
    double sum_of_squares = 0;
    for_each_value(parts, [&](double value, std::uint64_t count) {
        if (!std::isfinite(value)) {
            result.non_finite += count;
            return;
        }
        const double place = (value / 2 - lowest / 2) / half_span;
        result.bins[std::clamp(int(place * bin_count), 0, bin_count - 1)] += count;
        finite += double(count);
        sum += place * double(count);
        sum_of_squares += place * place * double(count);
    });
    if (finite > 0) {
        const double mean = sum / finite;
        result.mean = std::lerp(lowest, highest, mean);
        result.standard_deviation =
            2 * std::sqrt(std::max(sum_of_squares / finite - mean * mean, 0.0)) * half_span;
    }
    return result;
}

double suggest_level(const Histogram& histogram) {
    const std::vector<std::uint64_t> bins = bins_without_padding(histogram);
    double total_count = 0;
    double total_sum = 0;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        total_count += double(bins[bin]);
        total_sum += double(bins[bin]) * double(bin);
    }

    // Otsu 1979: the split with the greatest variance between its two classes.
    double count = 0;
    double sum = 0;
    double best_variance = 0;
    std::size_t last_below = 0;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        count += double(bins[bin]);
        sum += double(bins[bin]) * double(bin);
        if (count == 0 || count == total_count)
            continue;
        const double gap = (total_sum - sum) / (total_count - count) - sum / count;
        if (const double variance = count * (total_count - count) * gap * gap;
            variance > best_variance) {
            best_variance = variance;
            last_below = bin;
        }
    }
    if (best_variance == 0)
        return histogram.lowest;

    // Empty bins split alike, so take the middle of their run: 0.5 for a mask of 0 and 1.
    std::size_t first_above = last_below + 1;
    while (bins[first_above] == 0)
        ++first_above;
    return roundest_between(bin_center(histogram, last_below), bin_center(histogram, first_above));
}

} // namespace isomarch
