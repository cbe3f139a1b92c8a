#pragma once

#include <isomarch/mesh.hpp>

#include "engine/core/math.hpp"

#include <glm/geometric.hpp>

namespace isomarch {

/// Takes vertices from grid space to world space. It is inline, for loops that become vector code.
class WorldSpace {
public:
    explicit WorldSpace(const Affine& to_world);

    Double3 position(const glm::dvec3& p) const {
        return to_array(axes_[0] * p.x + axes_[1] * p.y + axes_[2] * p.z + origin_);
    }

    Float3 normal(const glm::vec3& n) const {
        return to_array(glm::vec3(glm::normalize(normal_matrix_ * glm::dvec3(n))));
    }

    /// The `Mesh::vertex_gap` of a mesh of this grid.
    double vertex_gap() const;

private:
    glm::dmat3 axes_;
    glm::dvec3 origin_;
    glm::dmat3 normal_matrix_;
};

/// The mesh after a rotation or reflection about the origin, which its normals and winding follow.
Mesh turned(Mesh mesh, const Affine& turn);

} // namespace isomarch
