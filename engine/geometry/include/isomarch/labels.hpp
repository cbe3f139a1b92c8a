#pragma once

#include <isomarch/volume.hpp>

#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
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

    /// As a `static_cast` would give it.
    template <typename Number>
    [[nodiscard]] constexpr Number as() const {
        return non_negative_ ? Number(bits_) : Number(std::int64_t(bits_));
    }

    std::strong_ordering operator<=>(const LabelValue&) const = default;

private:
    bool non_negative_;
    std::uint64_t bits_;
};

/// Any number of labels.
class LabelSet {
public:
    explicit LabelSet(LabelValue only) : ranges_{{only, only}} {}
    /// Throws if there are none.
    [[nodiscard]] static LabelSet of(const std::vector<LabelValue>& labels);
    /// Reads a list such as `1,2,10-15`, or `nonzero` for all labels but 0. Throws on anything
    /// else.
    [[nodiscard]] static LabelSet parse(std::string_view text);
    [[nodiscard]] static LabelSet nonzero();
    /// As `parse` reads it.
    [[nodiscard]] std::string to_string() const;

    [[nodiscard]] bool contains(LabelValue label) const;
    /// Its label, if it has just one.
    [[nodiscard]] std::optional<LabelValue> single() const;

    bool operator==(const LabelSet&) const = default;

private:
    LabelSet() = default;

    /// Each from its first to its last label.
    std::vector<std::pair<LabelValue, LabelValue>> ranges_;
};

/// The samples of a segmentation that share a value.
struct Label {
    LabelValue value{};
    std::uint64_t sample_count = 0;
    /// The smallest box that holds them all.
    Region region{};
};

/// Every value in the volume, after slope and intercept, in ascending order and with 0 among them.
/// A value less than 1/4 from a whole number counts as that, since scale factors leave such, and
/// samples that are not finite have no label. Throws `ErrorCode::invalid_argument` if the volume is
/// plainly no segmentation: it holds other fractions, over a million values, or many values that
/// change from each sample to the next, or rise and fall one by one, as a scan's do.
std::vector<Label> labels(const Volume& volume);

/// A uint8 volume on the same grid: 1 where the label is `value`, and 0 elsewhere. Extract it at
/// 0.5.
Volume label_mask(const Volume& volume, LabelValue value);

/// The same, with 1 where it is any of these.
[[nodiscard]] Volume label_set_mask(const Volume& volume, const LabelSet& set);

} // namespace isomarch
