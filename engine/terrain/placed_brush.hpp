#pragma once

#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// Any brush as a rotated box with a radius around it, in grid space.
struct PlacedBrush {
    dvec3 center{0};
    glm::dmat3 rotation{1};
    dvec3 half_size{0};
    double radius = 0;

    /// If there is one, the brush is the part of the box that is inside its field.
    const FieldShader* shader = nullptr;
    dvec3 shader_origin{0};
    double steps_per_shader_unit = 0;

    /// The samples that it may change. Throws if they are too many, or beyond the grid.
    Block reach() const;
    /// From positions relative to `sample` to those of the shader.
    Affine to_shader(ivec3 sample) const;
};

/// Throws if the brush has no shape.
PlacedBrush place(const Brush& brush, double spacing);

} // namespace isomarch::terrain
