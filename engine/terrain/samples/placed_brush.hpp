#pragma once

#include "engine/field/sampler.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// Any brush as a rotated box with a radius around it, in the grid of one level.
struct PlacedBrush {
    dvec3 center{0};
    glm::dmat3 rotation{1};
    dvec3 half_size{0};
    double radius = 0;

    /// If there is one, the brush is the part of the box that is inside its field.
    std::shared_ptr<Sampler> shader{};
    ShaderParameters::Snapshot shader_parameters{};
    dvec3 shader_origin{0};
    double steps_per_shader_unit = 0;

    int level = 0;
    /// Of that level, in world units.
    double spacing = 1;

    /// The samples that it may change. Throws if they are too many, or beyond the grid.
    Block reach() const;
    /// Whether it slips between the samples, and is too small to be missed.
    bool is_negligible() const;
    /// From positions relative to `sample` to those of the shader.
    Affine to_shader(ivec3 sample) const;

private:
    dvec3 extent() const;
};

/// Throws if the brush has no shape.
PlacedBrush place(const Brush& brush, double finest_spacing, int level = 0);

} // namespace isomarch::terrain
