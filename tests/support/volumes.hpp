#pragma once

#include <isomarch/volume.hpp>

#include <glm/vec3.hpp>

#include <functional>
#include <vector>

namespace isomarch::test {

/// A volume of `T` from a function of the grid position.
template <typename T = float, typename Function>
Volume tabulate(const Grid& grid, Function&& function) {
    std::vector<T> samples;
    for (int z = 0; z < grid.size[2]; ++z)
        for (int y = 0; y < grid.size[1]; ++y)
            for (int x = 0; x < grid.size[0]; ++x)
                samples.push_back(static_cast<T>(function(glm::ivec3(x, y, z))));
    return {grid, samples};
}

/// Floats from a function of the world position, with the inside below.
Volume distance_volume(const Grid& grid, const std::function<double(glm::dvec3)>& distance);

/// A ball at the middle of a cubic grid with unit steps, with the inside below.
Volume ball(int size, double radius);

/// Independent floats from -1 to 1.
Volume noise(const Int3& size, unsigned seed);

/// Smooth waves from about -1 to 1, which cross zero on every border.
Volume waves(const Int3& size);

} // namespace isomarch::test
