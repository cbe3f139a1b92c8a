#pragma once

#include <isomarch/histogram.hpp>

#include "engine/core/volume/samples.hpp"

#include <functional>

namespace isomarch {

using PartVisitor = std::function<void(const Volume& part, const Int3& origin)>;

/// Shows a visitor each sample of a volume once, in boxes that need not be in memory together.
using VolumeParts = std::function<void(const PartVisitor&)>;

inline VolumeParts as_one_part(const Volume& volume) {
    return [volume](const PartVisitor& visit) { visit(volume, {}); };
}

/// The histogram that the whole volume has. It goes through the parts twice.
Histogram histogram(const VolumeParts& parts, int bin_count = 256);
/// The same for a percentile, which takes five times.
double percentile(const VolumeParts& parts, double percent);

/// Calls `use` with each value and how many samples have it, which may take several calls.
template <typename Use>
void for_each_value(const VolumeParts& parts, const Use& use) {
    parts([&](const Volume& part, const Int3&) {
        visit_samples(part, [&, info = part.info()]<typename T>(std::span<const T> samples) {
            if constexpr (std::is_integral_v<T> && sizeof(T) <= 2) {
                std::vector<std::uint64_t> counts(std::size_t{1} << 8 * sizeof(T));
                for (const T stored : samples)
                    ++counts[std::make_unsigned_t<T>(stored)];
                for (std::size_t bits = 0; bits < counts.size(); ++bits)
                    if (counts[bits] != 0)
                        use(physical_value(T(bits), info), counts[bits]);
            } else {
                for (const T stored : samples)
                    use(physical_value(stored, info), std::uint64_t{1});
            }
        });
    });
}

} // namespace isomarch
