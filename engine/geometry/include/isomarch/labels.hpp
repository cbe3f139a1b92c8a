#pragma once

#include <isomarch/volume.hpp>

#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace isomarch {

/// A whole number that holds any signed or unsigned 64-bit sample exactly.
class LabelValue {
public:
    template <std::integral T = int>
    constexpr LabelValue(T value = 0)
        : non_negative_(std::cmp_greater_equal(value, 0)), bits_(std::uint64_t(value)) {}

    /// Reads decimal digits with an optional minus sign. Throws on anything else.
    static LabelValue parse(std::string_view text);
    std::string to_string() const;

    std::strong_ordering operator<=>(const LabelValue&) const = default;

private:
    bool non_negative_;
    std::uint64_t bits_;
};

/// The samples of a segmentation that share a value.
struct Label {
    LabelValue value{};
    std::uint64_t sample_count = 0;
    /// The smallest box that holds them all.
    Region region{};
};

/// Every value in the volume, after slope and intercept, in ascending order and with 0 among them.
/// Samples that are not finite have no label. Throws `ErrorCode::invalid_argument` if the volume is
/// plainly no segmentation: it holds fractions, over a million values, or many values that change
/// from each sample to the next, or rise and fall one by one, as a scan's do.
std::vector<Label> labels(const Volume& volume);

/// A uint8 volume on the same grid: 1 where the value is `value`, and 0 elsewhere. Extract it at
/// 0.5.
Volume label_mask(const Volume& volume, LabelValue value);

} // namespace isomarch
