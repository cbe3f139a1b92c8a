#pragma once

#include <isomarch/volume.hpp>

#include <glm/vec3.hpp>

#include <vector>

// Points to fit a camera to.
namespace isomarch::viewer {

/// The corners of the box that a grid fills, in world space.
std::vector<glm::dvec3> corners_of(const Grid& grid);
/// The same for a box of the samples of which `grid` holds every `stride`-th.
std::vector<glm::dvec3> corners_of(const Grid& grid, const Region& box, const Int3& stride);

/// World-space points that roughly enclose the surface. Empty if it is too fine to be found.
std::vector<glm::dvec3> outline_of(const Volume& volume, double level, Side inside, bool cap);

} // namespace isomarch::viewer
