#pragma once

#include <isomarch/measure.hpp>

#include "engine/core/tiles/welder.hpp"
#include "engine/geometry/mesh/shapes.hpp"

#include <optional>

namespace isomarch {

/// Measures a mesh that passes by in tiles, and keeps none of it.
class RunningMeasure {
public:
    void add(const TileMesh& tile);
    /// Without components and genus, which take the whole mesh.
    Measurements result() const;

private:
    std::optional<glm::dvec3> apex_;
    double area_ = 0;
    double volume_ = 0;
    Box box_;
    std::uint64_t edge_balance_ = 0;
};

} // namespace isomarch
