// Stands for a physics engine: it keeps the triangles that a world hands it.
#pragma once

#include <isomarch/world.hpp>

#include <glm/vec3.hpp>

class Colliders {
public:
    /// Call with every status.
    void update(const isomarch::World& world, const isomarch::WorldStatus& status);
    /// Whether all that the world has been asked for are here.
    bool are_whole() const { return are_whole_; }
    /// The height of the first ground at or below a point.
    std::optional<double> ground_below(const glm::dvec3& point) const;

private:
    std::map<isomarch::Int3, isomarch::Pending<isomarch::Mesh>> arriving_;
    std::map<isomarch::Int3, isomarch::Mesh> meshes_;
    bool are_whole_ = false;
};
