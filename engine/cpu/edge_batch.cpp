#include "engine/cpu/edge_batch.hpp"

#include "compute/base/grid_vertex.hpp"
#include "engine/core/math.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/cpu/vectorised.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch::cpu {
namespace {

using Limits = std::numeric_limits<double>;

constexpr double grazing_slope = 0.2917;

/// Doubles shrink, so that their differences cannot overflow.
template <typename T>
constexpr double scale = std::is_same_v<T, double> ? 0.25 : 1;

template <typename T>
double scaled(T stored) {
    return static_cast<double>(stored) * scale<T>;
}

/// Unless a function of prefetches is inlined, GCC takes it for one with no effect, and drops it.
[[gnu::always_inline]] inline void prefetch_line([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

template <typename T>
class SampleReader {
public:
    SampleReader(const T* samples, const Int3& size, double level)
        : samples_(samples), size_(to_glm(size)),
          strides_{1, size[0], std::ptrdiff_t{size[0]} * size[1]}, level_(level * scale<T>) {}

    /// Asks for the samples that earlier edges are least likely to have brought into the cache.
    [[gnu::always_inline]] void prefetch(const EdgeBatch& batch, int i) const {
        const std::ptrdiff_t end = index_of(batch.start[i]) + strides_[batch.axis[i]];
        const auto last = std::size_t(strides_[2] * size_.z - 1);
        for (const std::ptrdiff_t stride : {strides_[1], strides_[2], -strides_[2]})
            prefetch_line(samples_ + std::min(std::size_t(end + stride), last));
    }

    /// False if the edge is near the border or a sample that is not finite.
    bool read_quickly(EdgeBatch& batch, int i) const {
        const glm::ivec3 p = batch.start[i];
        if (std::min({p.x - 1, p.y - 1, p.z - 1, size_.x - 3 - p.x, size_.y - 3 - p.y,
                      size_.z - 3 - p.z}) < 0)
            return false;
        const T* const start = samples_ + index_of(p);
        const T* const end = start + strides_[batch.axis[i]];
        const glm::dvec3 start_gradient = central_differences(start);
        const glm::dvec3 end_gradient = central_differences(end);
        store(batch, i, scaled(*start), scaled(*end), start_gradient, end_gradient);
        const glm::dvec3 sum = start_gradient + end_gradient;
        return std::is_integral_v<T> || std::isfinite(sum.x + sum.y + sum.z);
    }

    void read_carefully(EdgeBatch& batch, int i) const {
        const glm::ivec3 start = batch.start[i];
        const glm::ivec3 end = moved(start, batch.axis[i], 1);
        store(batch, i, value(start), value(end), gradient(start), gradient(end));
    }

private:
    static glm::ivec3 moved(glm::ivec3 p, int axis, int steps) {
        p[axis] += steps;
        return p;
    }

    std::ptrdiff_t index_of(glm::ivec3 p) const {
        return p.x + p.y * strides_[1] + p.z * strides_[2];
    }

    glm::dvec3 central_differences(const T* sample) const {
        const auto across = [&](std::ptrdiff_t stride) {
            return scaled(sample[stride]) - scaled(sample[-stride]);
        };
        return {across(1), across(strides_[1]), across(strides_[2])};
    }

    double value(glm::ivec3 p) const {
        const bool in_grid = glm::all(glm::lessThan(glm::uvec3(p), glm::uvec3(size_)));
        return in_grid ? scaled(samples_[index_of(p)]) : Limits::quiet_NaN();
    }

    /// Over two steps: central, or one-sided beside the border or a sample that is not finite.
    glm::dvec3 gradient(glm::ivec3 p) const {
        glm::dvec3 result(0);
        for (int axis = 0; axis < 3; ++axis) {
            const double before = value(moved(p, axis, -1));
            const double after = value(moved(p, axis, 1));
            if (std::isfinite(before))
                result[axis] = std::isfinite(after) ? after - before : 2 * (value(p) - before);
            else if (std::isfinite(after))
                result[axis] = 2 * (after - value(p));
        }
        return result;
    }

    void store(EdgeBatch& batch, int i, double start, double end, const glm::dvec3& start_gradient,
               const glm::dvec3& end_gradient) const {
        batch.start_to_level[i] = level_ - start;
        batch.start_to_end[i] = end - start;
        batch.start_gradient.set(i, start_gradient);
        batch.end_gradient.set(i, end_gradient);
    }

    const T* samples_;
    glm::ivec3 size_;
    std::array<std::ptrdiff_t, 3> strides_;
    double level_;
};

/// The rules of compute/march/common/vertex.glsl. Both sides of each choice are worked out, so that
/// the loop around this has no branch.
void place_vertex(EdgeBatch& batch, int i) {
    const int axis = batch.axis[i];
    const glm::dvec3 along(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
    const double change = batch.start_to_end[i];
    const bool is_finite = std::abs(change) <= Limits::max();

    const double steps = std::rint(batch.start_to_level[i] / change * steps_per_edge);
    const double kept_off_ends = std::max(1.0, std::min(steps, steps_per_edge - 1.0));
    const double fraction = is_finite ? kept_off_ends / steps_per_edge : 0.5;
    batch.position.set(i, glm::dvec3(batch.start[i]) + fraction * along);

    const glm::dvec3 uphill =
        (1 - fraction) * batch.start_gradient[i] + fraction * batch.end_gradient[i];
    const double sign = std::copysign(1.0, change);
    const double rise = is_finite ? sign * glm::dot(uphill, along) : 0;
    // Shrink to about unit length first, or the squares could overflow or vanish.
    const glm::dvec3 sizes{std::abs(uphill.x), std::abs(uphill.y), std::abs(uphill.z)};
    const double largest = glm::max(sizes.x, glm::max(sizes.y, sizes.z));
    const glm::dvec3 shrunk = uphill * (sign / largest);
    // The gradients are over two steps.
    const double grazing_margin =
        is_finite ? grazing_slope * largest - std::max(2 * std::abs(change), -rise) : 0;
    const auto choose = [&](double of_gradient, double of_edge) {
        return float(std::max(rise, grazing_margin) >= Limits::min() ? of_gradient : of_edge);
    };
    const glm::vec3 direction(choose(shrunk.x, along.x), choose(shrunk.y, along.y),
                              choose(shrunk.z, along.z));
    batch.normal.set(i, direction * (batch.outward[i] / glm::length(direction)));
}

} // namespace

void read_samples(const Volume& volume, double level, EdgeBatch& batch) {
    visit_samples(volume, [&](auto samples) {
        const SampleReader reader(samples.data(), volume.grid().size, level);
        constexpr int look_ahead = 16;
        for (int i = 0; i < batch.count; ++i) {
            reader.prefetch(batch, std::min(i + look_ahead, batch.count - 1));
            if (!reader.read_quickly(batch, i)) [[unlikely]]
                reader.read_carefully(batch, i);
        }
    });
}

void place_vertices(EdgeBatch& batch) {
    vectorised([&batch] {
        EdgeBatch& edges = batch;
        for (int i = 0, count = edges.count; i < count; ++i)
            place_vertex(edges, i);
    });
}

} // namespace isomarch::cpu
