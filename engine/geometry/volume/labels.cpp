#include <isomarch/labels.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/geometry/volume/label_parts.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <optional>

namespace isomarch {
namespace {

constexpr std::size_t max_labels = 1 << 20;
/// Any volume with no more values than this may be a segmentation.
constexpr std::size_t few_labels = 64;
constexpr std::string_view way_out = "so it is not a segmentation; mesh it at a level instead";

/// How far a scale factor may have left a label from its whole number: a quarter, or half a stored
/// step if that is more. Steps of 1 and above can hold whole numbers only by chance.
double rounding_of(const VolumeInfo& info) {
    const double step = std::abs(info.slope);
    return step < 1 ? std::max(0.25, step / 2 + 1e-4) : 0.25;
}

template <typename T>
std::optional<LabelValue> label_of(T stored, const VolumeInfo& info) {
    if constexpr (std::is_integral_v<T>)
        if (info.slope == 1 && info.intercept == 0)
            return stored;
    const double value = std::round(physical_value(stored, info));
    const bool is_near = std::abs(physical_value(stored, info) - value) < rounding_of(info);
    if (!is_near || value < -0x1p63 || value >= 0x1p64)
        return std::nullopt;
    return value < 0 ? LabelValue(std::int64_t(value)) : LabelValue(std::uint64_t(value));
}

/// Equal samples in a row along x.
struct Run {
    std::optional<LabelValue> label;
    double value;
    glm::ivec3 first;
    int length;
};

template <typename Visitor>
void for_each_run(const Volume& volume, const Visitor& visitor) {
    const glm::ivec3 size = to_glm(volume.grid().size);
    visit_samples(volume, [&](auto samples) {
        const auto differ = [](const auto& a, const auto& b) {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal NaNs make one run too.
            return std::memcmp(&a, &b, sizeof a) != 0;
        };
        for (std::int64_t line = 0; line < std::int64_t(size.y) * size.z; ++line) {
            const auto row = samples.subspan(line * size.x, size.x);
            glm::ivec3 first(0, line % size.y, line / size.y);
            for (int x = 1; x <= size.x; ++x)
                if (x == size.x || differ(row[x], row[first.x])) {
                    visitor(Run{label_of(row[first.x], volume.info()),
                                physical_value(row[first.x], volume.info()), first, x - first.x});
                    first.x = x;
                }
        }
    });
}

struct Tally {
    std::uint64_t samples = 0;
    std::uint64_t runs = 0;
    /// How often it meets another label along x.
    std::uint64_t meetings = 0;
    /// That of its first sample, which the others must be very near.
    double value = 0;
    glm::ivec3 lower{std::numeric_limits<int>::max()};
    glm::ivec3 end{0};
};

using Tallies = std::map<LabelValue, Tally>;

/// How the value changes from each run to the next in its row.
class Steps {
public:
    void add(const Run& run) {
        if (run.first.x > 0) {
            ++all_;
            up_by_one_ += int(run.value == last_ + 1);
            down_by_one_ += int(run.value == last_ - 1);
        }
        last_ = run.value;
    }

    /// A smooth field climbs and descends one by one, whereas any two labels may be neighbours.
    bool are_terraces() const { return 4 * std::min(up_by_one_, down_by_one_) > all_; }

private:
    double last_ = 0;
    std::uint64_t all_ = 0;
    std::uint64_t up_by_one_ = 0;
    std::uint64_t down_by_one_ = 0;
};

void count_labels(const Volume& part, const glm::ivec3& origin, Tallies& tallies, Steps& steps) {
    constexpr double noise = 0.01;
    const auto refuse = [](double value) {
        fail(ErrorCode::invalid_argument, "the volume holds the value {}, {}", value, way_out);
    };
    Tally* before = nullptr;
    for_each_run(part, [&](const Run& run) {
        const auto& [label, value, first, length] = run;
        if (!label) {
            if (std::isfinite(value))
                refuse(value);
            before = nullptr;
            return;
        }
        steps.add(run);
        Tally& tally = tallies.try_emplace(*label, Tally{.value = value}).first->second;
        if (std::abs(value - tally.value) > noise)
            refuse(value == std::round(value) ? tally.value : value);
        if (first.x > 0 && before != nullptr && before != &tally) {
            ++before->meetings;
            ++tally.meetings;
        }
        before = &tally;
        tally.samples += length;
        ++tally.runs;
        tally.lower = glm::min(tally.lower, origin + first);
        tally.end = glm::max(tally.end, origin + first + glm::ivec3(length, 1, 1));
        if (tallies.size() > max_labels)
            fail(ErrorCode::invalid_argument, "the volume holds over {} different values, {}",
                 max_labels, way_out);
    });
}

/// Leaving the background aside, a scan's samples seldom repeat, and each has another beside it. A
/// label's come in runs, or are specks on the background.
bool looks_like_scan(const Tallies& tallies) {
    Tally all;
    Tally background;
    for (const auto& [value, tally] : tallies) {
        all.samples += tally.samples;
        all.runs += tally.runs;
        all.meetings += tally.meetings;
        all.end = glm::max(all.end, tally.end);
        if (tally.samples > background.samples)
            background = tally;
    }
    const std::uint64_t samples = all.samples - background.samples;
    const std::uint64_t runs = all.runs - background.runs;
    const bool scattered_marks = samples < all.samples / 100;
    const std::uint64_t meetings = all.meetings / 2 - background.meetings;
    return all.end.x > 1 && !scattered_marks && 3 * runs > 2 * samples && 2 * meetings > samples;
}

} // namespace

std::vector<Label> labels(const Volume& volume) {
    return labels(as_one_part(volume));
}

std::vector<Label> labels(const VolumeParts& parts, FewValues few) {
    Tallies tallies;
    Steps steps;
    parts([&](const Volume& part, const Int3& origin) {
        count_labels(part, to_glm(origin), tallies, steps);
    });
    const bool is_doubted = few == FewValues::may_be_scan || tallies.size() > few_labels;
    if (is_doubted && (looks_like_scan(tallies) || steps.are_terraces()))
        fail(ErrorCode::invalid_argument,
             "the volume's {} different values vary as a scan's do, {}", tallies.size(), way_out);

    std::vector<Label> found;
    found.reserve(tallies.size());
    for (const auto& [value, tally] : tallies)
        found.push_back(
            {value, tally.samples, {to_array(tally.lower), to_array(tally.end - tally.lower)}});
    return found;
}

Volume label_mask(const Volume& volume, LabelValue value) {
    return label_set_mask(volume, LabelSet(value));
}

Volume label_set_mask(const Volume& volume, const LabelSet& set) {
    // Resampling leaves fractions between labels, and those are not 0 either.
    const bool takes_fractions = set == LabelSet::nonzero();
    SampleGrid<std::uint8_t> mask(volume.grid());
    for_each_run(volume, [&](const Run& run) {
        if (run.label ? set.contains(*run.label) : takes_fractions && std::isfinite(run.value))
            std::fill_n(&mask[run.first], run.length, 1);
    });
    return std::move(mask).to_volume(Side::above, volume.info());
}

void number_labels(const Volume& volume, std::span<const LabelValue> wanted,
                   std::span<std::uint32_t> numbers, std::size_t row_stride) {
    const std::size_t height = volume.grid().size[1];
    for_each_run(volume, [&](const Run& run) {
        const auto found = std::ranges::lower_bound(wanted, run.label.value_or(0));
        const bool is_wanted = found != wanted.end() && *found == run.label;
        std::fill_n(&numbers[(run.first.z * height + run.first.y) * row_stride + run.first.x],
                    run.length, is_wanted ? std::uint32_t(found - wanted.begin() + 1) : 0);
    });
}

} // namespace isomarch
