#include "engine/io/volume/dicom/uneven.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/volume/dicom/slices.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace isomarch::io {
namespace {

/// Positions are often rounded, so a slice may stray by this much of a step.
constexpr double stray = 0.1;

std::vector<double> gaps_between(const std::vector<double>& shares) {
    std::vector<double> gaps(shares.size());
    std::adjacent_difference(shares.begin(), shares.end(), gaps.begin());
    gaps.erase(gaps.begin());
    return gaps;
}

/// Takes a pixel of the grid to one of a slice, which may have another field of view.
struct PlaneMap {
    glm::dvec2 scale{1};
    glm::dvec2 shift{0};

    PlaneMap(const DicomImages& slices, const DicomImage& slice, double share) {
        const DicomImage& first = slices[0];
        const glm::dvec2 pixel(slice.spacing[0], slice.spacing[1]);
        const glm::dvec3 off =
            glm::mix(first.corner(), slices.back().corner(), share) - slice.corner();
        const glm::dvec2 own_scale = glm::dvec2(first.spacing[0], first.spacing[1]) / pixel;
        const glm::dvec2 own_shift =
            glm::dvec2(glm::dot(off, first.across), glm::dot(off, first.down)) / pixel;
        const glm::dvec2 size(slice.object->columns, slice.object->rows);
        const double error = glm::length(own_shift) + glm::length((own_scale - 1.0) * size);
        if (std::isfinite(error) && error > stray) {
            scale = own_scale;
            shift = own_shift;
        }
    }
    bool changes_nothing() const { return scale == glm::dvec2(1) && shift == glm::dvec2(0); }
};

/// Beyond the slice's edge, that edge goes on.
std::vector<double> read_mapped(const Source& slice, const PlaneMap& map, const Region& box) {
    if (map.changes_nothing())
        return read_values(slice, box);
    const Int3& size = slice.info.grid.size;
    const std::vector<double> pixels = read_values(slice, {{}, size});
    const glm::dvec2 last(size[0] - 1, size[1] - 1);
    std::vector<double> values;
    for (int y = 0; y < box.size[1]; ++y)
        for (int x = 0; x < box.size[0]; ++x) {
            const glm::dvec2 at =
                glm::clamp(glm::dvec2(box.origin[0] + x, box.origin[1] + y) * map.scale + map.shift,
                           glm::dvec2(0), last);
            const glm::vec<2, std::size_t> low(at);
            const glm::vec<2, std::size_t> high(glm::ceil(at));
            const auto along = [&](std::size_t row) {
                return std::lerp(pixels[row * size[0] + low.x], pixels[row * size[0] + high.x],
                                 at.x - double(low.x));
            };
            values.push_back(std::lerp(along(low.y), along(high.y), at.y - double(low.y)));
        }
    return values;
}

struct Resampler {
    std::vector<Part> parts;
    std::vector<PlaneMap> maps;
    /// Of each slice, in steps of the grid.
    std::vector<double> heights;

    Bytes operator()(const Region& box) const {
        const Region plane{{box.origin[0], box.origin[1], 0}, {box.size[0], box.size[1], 1}};
        std::map<std::size_t, std::vector<double>> at_hand;
        const auto values = [&](std::size_t slice) -> const std::vector<double>& {
            if (!at_hand.contains(slice))
                at_hand[slice] = naming_file(parts[slice].file, [&] {
                    return read_mapped(parts[slice].source, maps[slice], plane);
                });
            return at_hand[slice];
        };
        Bytes bytes;
        for (int z = box.origin[2]; z < box.origin[2] + box.size[2]; ++z) {
            const std::size_t upper =
                std::lower_bound(heights.begin(), heights.end() - 1, z) - heights.begin();
            const std::size_t lower = heights[upper] <= z ? upper : upper - 1;
            const double share =
                lower == upper ? 0 : (z - heights[lower]) / (heights[upper] - heights[lower]);
            at_hand.erase(at_hand.begin(), at_hand.lower_bound(lower));
            std::vector<float> samples(values(lower).size());
            std::ranges::transform(
                values(lower), values(upper), samples.begin(),
                [&](double low, double high) { return float(low + share * (high - low)); });
            bytes.reserve(byte_count(box.size, SampleType::float32));
            const auto added = std::as_bytes(std::span(samples));
            bytes.insert(bytes.end(), added.begin(), added.end());
        }
        return bytes;
    }
};

std::string slice_name(const DicomImage& slice, bool by_frame) {
    return by_frame ? fmt::format("frame {}", slice.frame + 1) : utf8(slice.path().filename());
}

std::string describe_gaps(const DicomImages& slices, const std::vector<double>& shares, int steps) {
    const double length = slices[0].height_of(slices.back());
    const std::vector<double> gaps = gaps_between(shares);
    std::vector<std::size_t> wide;
    for (std::size_t i = 0; i < gaps.size(); ++i)
        if (gaps[i] * steps > 1.5)
            wide.push_back(i);
    bool has_thick_part = 3 * wide.size() > gaps.size() + 1;
    for (std::size_t i = 2; i < wide.size(); ++i)
        has_thick_part |= wide[i] == wide[i - 2] + 2;
    if (!fall_on_steps(shares, steps) || has_thick_part) {
        const auto [least, most] = std::ranges::minmax(gaps);
        return fmt::format("its slices are unevenly spaced, {:.4g} to {:.4g} mm apart, so they are "
                           "resampled at their true positions to even steps of {:.4g} mm",
                           least * length, most * length, length / steps);
    }
    if (wide.empty())
        return "its slices differ in their field of view, so they are resampled to that of the "
               "first";

    constexpr std::size_t max_named = 5;
    const bool by_frame = slices[0].object == slices[1].object;
    std::string places;
    for (const std::size_t i : std::span(wide).first(std::min(wide.size(), max_named)))
        places += fmt::format("{} between {} and {} ({:.4g} mm apart)", places.empty() ? "" : ",",
                              slice_name(slices[i], by_frame), slice_name(slices[i + 1], by_frame),
                              gaps[i] * length);
    const auto missing = steps - std::ssize(gaps);
    return fmt::format(
        "{} missing{}{}; the gap is interpolated, and the other slices keep their true positions",
        missing == 1 ? "a slice is" : fmt::format("{} slices are", missing), places,
        wide.size() > max_named ? " and elsewhere" : "");
}

} // namespace

std::vector<double> shares_of_way(const DicomImages& slices) {
    const double length = slices[0].height_of(slices.back());
    if (!std::isnormal(length))
        fail(ErrorCode::bad_data, "its slices span {} mm", length);
    std::vector<double> shares;
    for (const DicomImage& slice : slices)
        shares.push_back(slices[0].height_of(slice) / length);
    return shares;
}

bool fall_on_steps(const std::vector<double>& shares, double count) {
    return std::ranges::all_of(
        shares, [&](double share) { return std::abs(std::remainder(share * count, 1)) <= stray; });
}

int even_step_count(const std::vector<double>& shares) {
    constexpr double max_growth = 10;
    std::vector<double> gaps = gaps_between(shares);
    std::ranges::sort(gaps);
    // A few narrow gaps, as where two parts of a scan meet, would multiply the size for nothing.
    const double narrow = gaps[(gaps.size() + 16) / 20];
    const double most = max_growth * double(gaps.size());
    const int fewest = int(std::clamp(std::round(1 / narrow), double(gaps.size()), most));
    for (int count = fewest; count <= std::min(2.0 * fewest + 1, most); ++count)
        if (fall_on_steps(shares, count))
            return count;
    return fewest;
}

bool lie_evenly(const DicomImages& slices) {
    const glm::dvec3 step = mean_step(slices);
    for (std::size_t z = 1; z < slices.size(); ++z) {
        const DicomImage& slice = slices[z];
        const double width_error =
            std::abs(slice.spacing[0] - slices[0].spacing[0]) * slice.object->columns +
            std::abs(slice.spacing[1] - slices[0].spacing[1]) * slice.object->rows;
        if (!slice.position || !slices[0].position)
            return true;
        if (glm::distance(slice.corner(), slices[0].corner() + step * double(z)) >
                stray * glm::length(step) ||
            width_error > slice.spacing[0])
            return false;
    }
    return true;
}

Source resample_evenly(const DicomImages& slices, std::vector<Part> parts) {
    const std::vector<double> shares = shares_of_way(slices);
    // Steps that pass slices by cut off the peaks in them, and finer ones cut less.
    constexpr int max_refined = 1000;
    int steps = even_step_count(shares);
    if (!fall_on_steps(shares, steps) && 2 * steps <= max_refined)
        steps *= 2;
    Source source{parts[0].source.info, parts[0].source.access, {}};
    source.info = derived_from(source.info, SampleType::float32);
    source.info.grid.size[2] = steps + 1;
    source.info.grid.to_world =
        slices_to_world(slices[0], (slices.back().corner() - slices[0].corner()) / double(steps));
    source.warnings.push_back(describe_gaps(slices, shares, steps));

    Resampler resampler{std::move(parts), {}, {}};
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const double height = shares[i] * steps;
        const bool is_rounded = std::abs(std::remainder(height, 1)) < stray / 10;
        resampler.heights.push_back(is_rounded ? std::round(height) : height);
        resampler.maps.emplace_back(slices, slices[i], shares[i]);
    }
    source.read = std::move(resampler);
    return source;
}

} // namespace isomarch::io
