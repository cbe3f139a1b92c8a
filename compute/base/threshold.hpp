#pragma once

#include <bit>
#include <cstdint>

namespace isomarch {

/// An integer that sorts like the float, with the NaNs beyond the infinities. Comparing keys is
/// exact on hardware that flushes subnormal numbers or assumes that there is no NaN.
constexpr std::int32_t sample_key(float sample) {
    const auto bits = std::bit_cast<std::int32_t>(sample);
    return bits < 0 ? bits ^ 0x7fffffff : bits;
}

constexpr float sample_with_key(std::int32_t key) {
    return std::bit_cast<float>(key < 0 ? key ^ 0x7fffffff : key);
}

/// An integer sample is its own key, but for a `uint32`, whose key is less by this.
inline constexpr double uint32_key_offset = 0x1p31;

/// A level, restated for stored samples.
struct Threshold {
    /// The samples with keys in this closed range are inside.
    std::int32_t first_inside = 1;
    std::int32_t last_inside = 0;
    /// The stored value that edges are interpolated to.
    double level = 0;
};

} // namespace isomarch
