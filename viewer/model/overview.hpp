#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/fence.hpp"

#include <isomarch/field.hpp>

#include <glm/vec3.hpp>

#include <optional>
#include <vector>

namespace isomarch::viewer {

/// A coarse copy of a GLSL field on its way to main memory, for its histogram and outline.
class Overview {
public:
    Overview(const Context& context, const FieldShader& shader, const Bounds& bounds);

    /// The samples, once they have arrived. Never waits.
    std::optional<Volume> poll() const;

private:
    Context context_;
    Field field_;
    gl::Buffer copy_;
    std::optional<gl::Fence> fence_;
};

/// The corners of the box that a region of a grid fills, in world space.
std::vector<glm::dvec3> corners_of(const Grid& grid, const Region& region);

/// World-space points that roughly enclose the surface. Empty if it is too fine to be found.
std::vector<glm::dvec3> outline_of(const Volume& volume, double level, Side inside, bool cap);

} // namespace isomarch::viewer
