#include "tests/support/volumes.hpp"

#include "engine/core/math.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <random>

namespace isomarch::test {

Volume distance_volume(const Grid& grid, const std::function<double(glm::dvec3)>& distance) {
    const Volume volume = tabulate(
        grid, [&](glm::dvec3 p) { return distance(to_glm(grid.to_world.apply(to_array(p)))); });
    return volume.with_info({.grid = grid, .inside = Side::below});
}

Volume ball(int size, double radius) {
    return distance_volume({{size, size, size}}, [&](glm::dvec3 p) {
        return glm::length(p - (size - 1) / 2.0) - radius;
    });
}

Volume noise(const Int3& size, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<float> uniform(-1, 1);
    return tabulate({size}, [&](glm::ivec3) { return uniform(random); });
}

Volume waves(const Int3& size) {
    return tabulate({size}, [](glm::dvec3 p) {
        return (std::sin(0.7 * p.x + 0.3) + std::sin(0.45 * p.y - 1) + std::sin(0.6 * p.z + 0.2)) /
               3;
    });
}

} // namespace isomarch::test
