#pragma once

#include <isomarch/color.hpp>
#include <isomarch/volume.hpp>

#include <cstdint>
#include <span>
#include <type_traits>

namespace isomarch {

/// An IEEE 754 binary16 number.
struct Half {
    std::uint16_t bits = 0;

    explicit operator double() const;
};

/// Calls `visitor` with a zero of the C++ type that stores `type`.
template <typename Visitor>
decltype(auto) visit_type(SampleType type, Visitor&& visitor) {
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in type, which the check ignores.
    switch (type) {
    case SampleType::boolean:
    case SampleType::uint8: return visitor(std::uint8_t{});
    case SampleType::int8: return visitor(std::int8_t{});
    case SampleType::uint16: return visitor(std::uint16_t{});
    case SampleType::int16: return visitor(std::int16_t{});
    case SampleType::uint32: return visitor(std::uint32_t{});
    case SampleType::int32: return visitor(std::int32_t{});
    case SampleType::uint64: return visitor(std::uint64_t{});
    case SampleType::int64: return visitor(std::int64_t{});
    case SampleType::float16: return visitor(Half{});
    case SampleType::float32: return visitor(float{});
    case SampleType::float64: break;
    }
    // NOLINTEND(bugprone-branch-clone)
    return visitor(double{});
}

/// Calls `visitor` with a span of the volume's stored samples, in their own type.
template <typename Visitor>
decltype(auto) visit_samples(const Volume& volume, Visitor&& visitor) {
    return visit_type(volume.info().type, [&]<typename T>(T) -> decltype(auto) {
        const auto bytes = volume.bytes();
        return visitor(
            std::span(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)));
    });
}

/// Describes plain values of `type` that are derived from a volume, and lie where its samples do.
inline VolumeInfo derived_from(const VolumeInfo& info, SampleType type, Side inside = Side::above) {
    return {.grid = info.grid,
            .type = type,
            .inside = inside,
            .units = info.units,
            .space = info.space};
}

inline std::uint64_t byte_count(const VolumeInfo& info) {
    return info.grid.sample_count() * size_of(info.type);
}

inline bool takes_nearest(Sampling sampling, const VolumeInfo& info) {
    return sampling == Sampling::automatic ? info.holds_labels : sampling == Sampling::nearest;
}

/// The value that a stored sample stands for.
template <typename T>
double physical_value(T stored, const VolumeInfo& info) {
    return static_cast<double>(stored) * info.slope + info.intercept;
}

} // namespace isomarch
