#include <isomarch/blur.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

#include <bit>
#include <cmath>
#include <type_traits>
#include <utility>

namespace isomarch {
namespace {

constexpr double max_sigma = 1000;

/// The weight at each distance from 0 to the halo. They need no scaling, as each mean does its own.
std::vector<float> gaussian(double sigma) {
    std::vector<float> weights(blur_halo(sigma) + 1, 1);
    for (int distance = 1; distance < std::ssize(weights); ++distance)
        weights[distance] = float(std::exp(-0.5 * std::pow(distance / sigma, 2)));
    return weights;
}

template <typename T>
SampleGrid<T> values_of(const Volume& volume) {
    SampleGrid<T> values(volume.grid());
    visit_samples(volume, [&](auto samples) {
        std::ranges::transform(samples, values.data(), [&](auto stored) {
            return T(physical_value(stored, volume.info()));
        });
    });
    return values;
}

/// `value` or zero, in a form that compilers vectorise.
template <typename T>
T kept_if(bool keep, T value) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return std::bit_cast<T>(std::bit_cast<Bits>(value) & -Bits(keep));
}

/// Weighted means for a row of samples. They are sums of differences from the sample itself, so
/// that a plateau keeps its value to the bit and cannot flicker about a level that equals it.
template <typename T>
class RowMeans {
public:
    RowMeans(const T* row, int length) : row_(row), changes_(length), weights_(length, 1) {}

    /// Weighs in the sample `offset` further on in memory, for each x from `first` up to `end`.
    void add(std::ptrdiff_t offset, T weight, int first, int end) {
        for (int x = first; x < end; ++x) {
            const T change = row_[x + offset] - row_[x];
            const bool finite = std::isfinite(change);
            changes_[x] += kept_if(finite, change * weight);
            weights_[x] += kept_if(finite, weight);
        }
    }

    void write(T* out) const {
        for (std::size_t x = 0; x < changes_.size(); ++x)
            out[x] = row_[x] + changes_[x] / weights_[x];
    }

private:
    const T* row_;
    std::vector<T> changes_;
    std::vector<T> weights_;
};

template <typename T>
void blur_row(const SampleGrid<T>& from, SampleGrid<T>& to, const glm::ivec3& start, int axis,
              const std::vector<float>& weights) {
    const glm::ivec3 size = from.size();
    const std::array<std::ptrdiff_t, 3> strides{1, size.x, std::ptrdiff_t(size.x) * size.y};
    RowMeans<T> means(&from[start], size.x);
    for (int distance = 1; distance < std::ssize(weights); ++distance)
        for (const int shift : {-distance, distance}) {
            if (axis == 0)
                means.add(shift, weights[distance], std::max(-shift, 0),
                          size.x - std::max(shift, 0));
            else if (start[axis] + shift >= 0 && start[axis] + shift < size[axis])
                means.add(shift * strides[axis], weights[distance], 0, size.x);
        }
    means.write(&to[start]);
}

template <typename T>
Volume blur_as(const Volume& volume, double sigma, const BlurOptions& options) {
    const std::vector<float> weights = gaussian(sigma);
    SampleGrid<T> values = values_of<T>(volume);
    SampleGrid<T> blurred(volume.grid());
    const glm::ivec3 size = values.size();
    for (int axis = 0; axis < 3; ++axis) {
        const Stage pass{options.progress, "blurring", axis / 3.0, (axis + 1) / 3.0};
        for_each_index(size.z, pass, [&](int z) {
            for (int y = 0; y < size.y; ++y)
                blur_row(values, blurred, {0, y, z}, axis, weights);
        });
        std::swap(values, blurred);
    }
    return std::move(values).to_volume(volume.info().inside, volume.info());
}

} // namespace

int blur_halo(double sigma) {
    if (std::isnan(sigma) || sigma < 0 || sigma > max_sigma)
        fail(ErrorCode::invalid_argument, "the blur's sigma must be from 0 to {} samples, not {}",
             max_sigma, sigma);
    return int(std::ceil(3 * sigma));
}

SampleType blurred_type(SampleType type) {
    return fits_a_float(type) ? SampleType::float32 : SampleType::float64;
}

Volume blur(const Volume& volume, double sigma, const BlurOptions& options) {
    return blurred_type(volume.info().type) == SampleType::float32
               ? blur_as<float>(volume, sigma, options)
               : blur_as<double>(volume, sigma, options);
}

} // namespace isomarch
