#pragma once

#include <isomarch/grid.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace isomarch {

/// Three vertex numbers, counter-clockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// An indexed triangle mesh in main memory, in world space.
struct Mesh {
    std::vector<Double3> positions{};
    /// One for each position: outward, of unit length.
    std::vector<Float3> normals{};
    std::vector<Triangle> triangles{};
    /// No two vertices are closer than this, so a writer may round well below it. Zero means
    /// unknown, and writers then keep every digit.
    double vertex_gap = 0;
};

} // namespace isomarch
