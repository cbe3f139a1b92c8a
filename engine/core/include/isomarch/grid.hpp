#pragma once

#include <array>
#include <cstdint>

namespace isomarch {

using Int3 = std::array<int, 3>;
using Float3 = std::array<float, 3>;
using Double3 = std::array<double, 3>;

/// An affine map: the upper three rows of a 4x4 matrix that multiplies (x, y, z, 1).
struct Affine {
    std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static Affine from_spacing(const Double3& spacing, const Double3& origin = {});

    Double3 apply(const Double3& point) const;
    /// The length of one step along each axis.
    Double3 spacing() const;
    /// Negative if the map mirrors.
    double determinant() const;

    bool operator==(const Affine&) const = default;
};

/// An axis-aligned box in world space.
struct Bounds {
    Double3 lower{};
    Double3 upper{};

    bool operator==(const Bounds&) const = default;
};

/// A plane in world space.
struct Plane {
    Double3 point{};
    Double3 normal{0, 0, 1};

    bool operator==(const Plane&) const = default;
};

/// A box of samples in grid space.
struct Region {
    Int3 origin{};
    Int3 size{};

    bool operator==(const Region&) const = default;
};

/// Samples sit at integer positions from 0 to `size` - 1, with x running fastest in memory.
struct Grid {
    Int3 size{};
    Affine to_world{};

    /// Samples at the centres of a division of `bounds` into near-cubes, `resolution` of them along
    /// the longest side. Throws on empty or infinite bounds, or a resolution outside 1 to 2^20.
    static Grid dividing(const Bounds& bounds, int resolution);

    std::uint64_t sample_count() const;
    /// The world-space box around the samples and half a step beyond, where caps lie.
    Bounds bounds() const;
    bool contains(const Region& region) const;
    /// The grid of a box of the samples, in the same place in the world. Throws if it sticks out.
    Grid crop(const Region& region) const;

    bool operator==(const Grid&) const = default;
};

} // namespace isomarch
