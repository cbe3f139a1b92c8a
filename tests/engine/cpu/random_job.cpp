#include "tests/engine/cpu/random_job.hpp"

#include "engine/core/volume/samples.hpp"

#include <limits>
#include <random>

namespace isomarch::test {
namespace {

/// The standard distributions differ between libraries, and a seed must not.
class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    int below(int end) { return int(random_() % end); }

    template <typename T>
    T one_of(std::initializer_list<T> choices) {
        return std::data(choices)[below(int(choices.size()))];
    }

private:
    std::mt19937 random_;
};

/// Samples lie around this stored value, which is beyond a float's precision for the wide types.
template <typename T>
constexpr double center = [] {
    if (sizeof(T) == 8 || (sizeof(T) == 4 && std::is_integral_v<T>))
        return 0x1p30;
    return std::is_unsigned_v<T> ? 128.0 : 0.0;
}();

template <typename T>
T random_sample(Dice& dice, int spread, bool has_oddities) {
    const bool is_odd = has_oddities && dice.below(12) == 0;
    const int offset = dice.below(2 * spread + 1) - spread;
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, Half>) {
        if (is_odd)
            return {dice.one_of<std::uint16_t>({0x7e00, 0xfe00, 0x7c00, 0xfc00, 0x8000})};
        const int magnitude = offset == 0 ? 0 : 0x3c00 + 64 * std::abs(offset);
        return {std::uint16_t(offset < 0 ? 0x8000 + magnitude : magnitude)};
    } else {
        if (is_odd && std::is_floating_point_v<T>)
            return dice.one_of<T>({Limits::quiet_NaN(), T(-Limits::quiet_NaN()), Limits::infinity(),
                                   T(-Limits::infinity())});
        if (is_odd && sizeof(T) <= 2)
            return dice.one_of<T>({Limits::min(), Limits::max()});
        return T(center<T> + offset);
    }
}

} // namespace

Job random_job(unsigned seed) {
    Dice dice(seed);
    VolumeInfo info;
    for (int& length : info.grid.size)
        length = 1 + dice.below(7);
    const int long_side = dice.one_of({8, 64, 64, 128}) + dice.below(6) - 3;
    info.grid.size[dice.one_of({0, 0, 0, 1, 2})] = long_side;
    info.grid.to_world =
        dice.one_of({Affine{}, Affine::from_spacing({-0.5, 1, 2}, {1e6, 0, -3}),
                     Affine{{{{0, 0.6, 0.2, -2}, {0.6, 0, 0, -1.5}, {0.1, 0, -0.6, 7}}}}});
    info.type = SampleType(1 + seed % int(SampleType::float64));
    info.slope = dice.one_of({1.0, 1.0, 0.25, -2.0});
    info.intercept = dice.one_of({0.0, -1000.0});
    info.inside = dice.one_of({Side::above, Side::below});

    const int spread = dice.one_of({1, 3, 100});
    const bool has_oddities = dice.below(2) == 0;
    return visit_type(info.type, [&]<typename T>(T) {
        std::vector<T> samples(info.grid.sample_count());
        for (T& sample : samples)
            sample = random_sample<T>(dice, spread, has_oddities);
        const auto bytes = std::as_bytes(std::span(samples));
        return Job{{info, {bytes.begin(), bytes.end()}},
                   {.level = physical_value(center<T> + dice.one_of({0.0, 1.0, -0.3}), info),
                    .inside = dice.one_of<std::optional<Side>>({{}, Side::above, Side::below}),
                    .cap = dice.below(2) == 0}};
    });
}

Region random_region(const Grid& grid, unsigned seed) {
    Dice dice(seed);
    Region region;
    for (int axis = 0; axis < 3; ++axis) {
        region.origin[axis] = dice.below(grid.size[axis] / 3 + 1);
        const int room = grid.size[axis] - region.origin[axis];
        region.size[axis] = room - dice.below(room / 3 + 1);
    }
    return region;
}

} // namespace isomarch::test
