#pragma once

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/solid.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

namespace isomarch {

/// A solid's boundary as a grid sees it. Unlike the solid's own triangles, it has nothing buried
/// inside and no holes.
struct Skin {
    Bvh whole;
    /// The parts that span holes.
    Bvh patches;
};

/// Marching cubes over `inside`, with every vertex on the solid's true boundary.
Skin skin_of(const Solid& solid, const SampleGrid<bool>& inside, const Stage& stage);

} // namespace isomarch
