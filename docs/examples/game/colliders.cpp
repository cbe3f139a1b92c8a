#include "colliders.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

void Colliders::update(const isomarch::World& world, const isomarch::WorldStatus& status) {
    for (const isomarch::Int3& index : status.changed_colliders)
        arriving_.insert_or_assign(index, world.read_collider(index));
    std::erase_if(arriving_, [&](const auto& entry) {
        if (!entry.second.ready())
            return false;
        meshes_[entry.first] = entry.second.get();
        return true;
    });
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.triangles.empty(); });
    are_whole_ = status.pending_colliders == 0 && arriving_.empty();
}

std::optional<double> Colliders::ground_below(const glm::dvec3& point) const {
    std::optional<double> highest;
    for (const auto& [index, mesh] : meshes_)
        for (const isomarch::Triangle& triangle : mesh.triangles) {
            const auto corner = [&, &positions = mesh.positions](int i) {
                return glm::make_vec3(positions[triangle[i]].data()) - point;
            };
            // Seen from above, these are twice the areas that the point divides it into.
            const glm::dvec3 weights(glm::cross(corner(1), corner(2)).y,
                                     glm::cross(corner(2), corner(0)).y,
                                     glm::cross(corner(0), corner(1)).y);
            const double total = weights.x + weights.y + weights.z;
            if (total <= 0 || weights.x < 0 || weights.y < 0 || weights.z < 0)
                continue;
            const double height =
                point.y + glm::dot(weights, {corner(0).y, corner(1).y, corner(2).y}) / total;
            if (height <= point.y && height > highest)
                highest = height;
        }
    return highest;
}
