#include "engine/core/volume/level.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/volume/samples.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch {
namespace {

using FloatLimits = std::numeric_limits<float>;

void require_finite(double level) {
    if (!std::isfinite(level))
        fail(ErrorCode::invalid_argument, "the level must be a finite number, not {}", level);
}

/// A power of two that brings doubles of an extreme magnitude into the range of floats.
template <typename T>
double scale_into_floats(std::span<const T> samples, const VolumeInfo& info, double level) {
    constexpr std::size_t probes = 4096;
    double exponents = 0;
    double count = 0;
    for (std::size_t i = 0; i < samples.size(); i += samples.size() / probes + 1)
        if (const double offset = physical_value(samples[i], info) - level; std::isnormal(offset)) {
            exponents += std::ilogb(offset);
            ++count;
        }
    const double typical = exponents / std::max(count, 1.0);
    return std::abs(typical) < 60 ? 1 : std::ldexp(1.0, -int(typical));
}

} // namespace

bool fits_a_float(SampleType type) {
    return size_of(type) <= 2 || type == SampleType::float32;
}

bool is_floating(SampleType type) {
    return type == SampleType::float16 || type == SampleType::float32 ||
           type == SampleType::float64;
}

Threshold threshold_for(const VolumeInfo& info, double level, Side inside) {
    require_finite(level);
    const bool is_float = info.type == SampleType::float16 || info.type == SampleType::float32;
    using KeyLimits = std::numeric_limits<std::int32_t>;
    const std::int64_t lowest = is_float ? sample_key(-FloatLimits::infinity()) : KeyLimits::min();
    const std::int64_t highest = is_float ? sample_key(FloatLimits::infinity()) : KeyLimits::max();
    const double offset = info.type == SampleType::uint32 ? uint32_key_offset : 0;
    const auto is_above = [&](std::int64_t key) {
        const double stored = is_float ? sample_with_key(std::int32_t(key)) : double(key) + offset;
        return physical_value(stored, info) >= level;
    };

    // Values rise or fall with their keys, so bisection finds the key where the side changes.
    const bool rising = info.slope > 0;
    std::int64_t change = lowest;
    for (std::int64_t end = highest + 1; change < end;) {
        const std::int64_t middle = change + (end - change) / 2;
        if (is_above(middle) == rising)
            end = middle;
        else
            change = middle + 1;
    }
    const bool high_keys_inside = rising == (inside == Side::above);
    const std::int64_t first = high_keys_inside ? change : lowest;
    const std::int64_t last = high_keys_inside ? highest : change - 1;
    const double stored_level = (level - info.intercept) / info.slope;
    return first <= last ? Threshold{std::int32_t(first), std::int32_t(last), stored_level}
                         : Threshold{.level = stored_level};
}

Volume relative_to_level(const Volume& volume, double level) {
    require_finite(level);
    const VolumeInfo& info = volume.info();
    std::vector<std::byte> bytes(info.grid.sample_count() * sizeof(float));
    visit_samples(volume, [&](auto samples) {
        const double scale = scale_into_floats(samples, info, level);
        const auto offset_of = [&](auto stored) {
            const double value = physical_value(stored, info);
            if (!std::isfinite(value))
                return float(value);
            const auto size =
                float(std::min<double>(std::abs(value - level) * scale, FloatLimits::max()));
            return value >= level ? size : -std::max(size, FloatLimits::denorm_min());
        };
        std::ranges::transform(samples, reinterpret_cast<float*>(bytes.data()), offset_of);
    });
    return {{.grid = info.grid, .inside = info.inside, .units = info.units}, std::move(bytes)};
}

} // namespace isomarch
