#include <isomarch/labels.hpp>

#include "compute/base/fail.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace isomarch {
namespace {

constexpr std::string_view all_but_zero = "nonzero";

template <typename T>
std::optional<LabelValue> parse_as(std::string_view text) {
    T value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    return error == std::errc{} && end == last ? std::optional<LabelValue>(value) : std::nullopt;
}

LabelValue parse_between_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return LabelValue::parse(text.substr(0, text.find_last_not_of(' ') + 1));
}

} // namespace

LabelValue LabelValue::parse(std::string_view text) {
    const std::optional value =
        text.starts_with('-') ? parse_as<std::int64_t>(text) : parse_as<std::uint64_t>(text);
    if (!value)
        fail(ErrorCode::invalid_argument, "a label is a whole number of up to 64 bits, not '{}'",
             text);
    return *value;
}

std::string LabelValue::to_string() const {
    return non_negative_ ? std::to_string(bits_) : std::to_string(std::int64_t(bits_));
}

LabelSet LabelSet::nonzero() {
    LabelSet set;
    set.ranges_ = {{std::numeric_limits<std::int64_t>::min(), -1},
                   {1, std::numeric_limits<std::uint64_t>::max()}};
    return set;
}

LabelSet LabelSet::of(const std::vector<LabelValue>& labels) {
    if (labels.empty())
        fail(ErrorCode::invalid_argument, "a set of labels needs at least one");
    LabelSet set;
    for (const LabelValue label : labels)
        set.ranges_.emplace_back(label, label);
    return set;
}

LabelSet LabelSet::parse(std::string_view text) {
    if (text == all_but_zero)
        return nonzero();
    LabelSet set;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view item = text.substr(start, text.find(',', start) - start);
        // A dash before the first digit is a sign.
        const std::size_t dash = item.find('-', item.find_first_not_of(" -"));
        const LabelValue first = parse_between_spaces(item.substr(0, dash));
        const LabelValue last =
            dash == std::string_view::npos ? first : parse_between_spaces(item.substr(dash + 1));
        if (last < first)
            fail(ErrorCode::invalid_argument, "the range of labels '{}' must start with the lower",
                 item);
        set.ranges_.emplace_back(first, last);
        start += item.size() + 1;
    }
    return set;
}

std::string LabelSet::to_string() const {
    if (*this == nonzero())
        return std::string(all_but_zero);
    std::string text;
    for (const auto& [first, last] : ranges_) {
        text.append(text.empty() ? "" : ",").append(first.to_string());
        if (first != last)
            text.append("-").append(last.to_string());
    }
    return text;
}

bool LabelSet::contains(LabelValue label) const {
    return std::ranges::any_of(
        ranges_, [&](const auto& range) { return range.first <= label && label <= range.second; });
}

std::optional<LabelValue> LabelSet::single() const {
    if (ranges_.size() != 1 || ranges_[0].first != ranges_[0].second)
        return std::nullopt;
    return ranges_[0].first;
}

} // namespace isomarch
