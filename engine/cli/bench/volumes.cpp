#include "engine/cli/bench/volumes.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace isomarch::bench {
namespace {

template <typename T, typename Function>
Volume cube_of(int size, const Function& function) {
    const VolumeInfo info{.grid = Grid::dividing({{0, 0, 0}, {1, 1, 1}}, size),
                          .type = sample_type_of<T>(),
                          .inside = Side::below};
    std::vector<std::byte> bytes(info.grid.sample_count() * sizeof(T));
    T* sample = reinterpret_cast<T*>(bytes.data());
    for (int z = 0; z < size; ++z)
        for (int y = 0; y < size; ++y)
            for (int x = 0; x < size; ++x)
                *sample++ = T(function(x, y, z));
    return {info, std::move(bytes)};
}

template <typename T>
Volume scaled_gyroid(int size, double scale) {
    constexpr int period = 64;
    std::array<double, period> sines{};
    for (int i = 0; i < period; ++i)
        sines[i] = std::sin(2 * std::numbers::pi * (i + 0.5) / period);
    const auto term = [&](int a, int b) {
        return sines[a % period] * sines[(b + period / 4) % period];
    };
    return cube_of<T>(
        size, [&](int x, int y, int z) { return scale * (term(x, y) + term(y, z) + term(z, x)); });
}

} // namespace

Volume sphere_volume(int size) {
    const auto square = [size](int i) { return std::pow((i + 0.5) / size - 0.5, 2); };
    return cube_of<float>(size, [&](int x, int y, int z) {
        return std::sqrt(square(x) + square(y) + square(z)) - 0.45;
    });
}

Volume gyroid_volume(int size) {
    return scaled_gyroid<float>(size, 1);
}

Volume integer_gyroid_volume(int size) {
    return scaled_gyroid<std::int16_t>(size, 20000);
}

} // namespace isomarch::bench
