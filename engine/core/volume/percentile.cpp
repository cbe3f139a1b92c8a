#include <isomarch/histogram.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/volume/volume_parts.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace isomarch {
namespace {

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;
constexpr int digit_bits = 16;

/// A whole number that sorts like the value.
std::uint64_t sort_key(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return bits >= sign_bit ? ~bits : bits | sign_bit;
}

double value_of_key(std::uint64_t key) {
    return std::bit_cast<double>(key >= sign_bit ? key & ~sign_bit : ~key);
}

/// Counts the finite values by their key's digit at `shift`, among those that begin like `start`.
std::vector<std::uint64_t> count_digits(const VolumeParts& parts, std::uint64_t start, int shift) {
    std::vector<std::uint64_t> counts(1 << digit_bits);
    for_each_value(parts, [&](double value, std::uint64_t count) {
        if (const std::uint64_t digit = (sort_key(value) ^ start) >> shift;
            digit < counts.size() && std::isfinite(value))
            counts[digit] += count;
    });
    return counts;
}

} // namespace

double percentile(const Volume& volume, double percent) {
    return percentile(as_one_part(volume), percent);
}

// Finds the key digit by digit, so that the samples are neither copied nor sorted.
double percentile(const VolumeParts& parts, double percent) {
    if (std::isnan(percent) || percent < 0 || percent > 100)
        fail(ErrorCode::invalid_argument, "a percentile is from 0 to 100, not {}", percent);
    std::uint64_t key = 0;
    double rank = 0; // Among the values whose keys begin like that.
    std::uint64_t equals = 0;
    for (int shift = 64 - digit_bits; shift >= 0; shift -= digit_bits) {
        const std::vector<std::uint64_t> counts = count_digits(parts, key, shift);
        if (shift == 64 - digit_bits)
            rank = (double(std::reduce(counts.begin(), counts.end())) - 1) * (percent / 100);
        std::uint64_t digit = 0;
        for (; digit < counts.size() && rank >= double(counts[digit]); ++digit)
            rank -= double(counts[digit]);
        if (digit == counts.size() || counts[digit] == 0)
            fail(ErrorCode::bad_data, "no sample is finite, so there is no percentile");
        key |= digit << shift;
        equals = counts[digit];
    }

    const double lower = value_of_key(key);
    const double beyond = rank - double(equals - 1);
    if (beyond <= 0)
        return lower;
    double upper = HUGE_VAL;
    for_each_value(parts, [&](double value, std::uint64_t) {
        if (sort_key(value) > key && value < upper)
            upper = value;
    });
    return std::lerp(lower, upper, beyond);
}

} // namespace isomarch
