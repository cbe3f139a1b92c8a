#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace isomarch {

/// How one sample is stored. A `boolean` is a byte that holds 0 or 1.
enum class SampleType {
    boolean,
    uint8,
    int8,
    uint16,
    int16,
    uint32,
    int32,
    uint64,
    int64,
    float16,
    float32,
    float64,
};

inline constexpr std::array all_sample_types{
    SampleType::boolean, SampleType::uint8,   SampleType::int8,    SampleType::uint16,
    SampleType::int16,   SampleType::uint32,  SampleType::int32,   SampleType::uint64,
    SampleType::int64,   SampleType::float16, SampleType::float32, SampleType::float64};

/// NumPy's name for the type.
std::string_view name(SampleType type);

/// Bytes per sample.
std::size_t size_of(SampleType type);

/// The sample type that stores a `T`.
template <typename T>
    requires(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8)
constexpr SampleType sample_type_of() {
    constexpr bool is_signed = std::is_signed_v<T>;
    if constexpr (std::is_floating_point_v<T>)
        return sizeof(T) == 4 ? SampleType::float32 : SampleType::float64;
    switch (sizeof(T)) {
    case 1: return is_signed ? SampleType::int8 : SampleType::uint8;
    case 2: return is_signed ? SampleType::int16 : SampleType::uint16;
    case 4: return is_signed ? SampleType::int32 : SampleType::uint32;
    default: return is_signed ? SampleType::int64 : SampleType::uint64;
    }
}

} // namespace isomarch
