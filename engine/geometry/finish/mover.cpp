#include "engine/geometry/finish/mover.hpp"

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"

#include <utility>

namespace isomarch {

Mover::Mover(Mesh& mesh, double min_height, bool may_turn_over)
    : mesh_(mesh), min_height_(min_height), may_turn_over_(may_turn_over), fans_(mesh),
      goals_(mesh.positions), crushed_(mesh.triangles.size()) {}

bool Mover::is_crushed(const Triangle& triangle) const {
    const Facet moved = facet_of(goals_, triangle);
    const auto now = [&] { return facet_of(mesh_.positions, triangle); };
    const double height = moved.least_height();
    return std::isnan(height) || (height < min_height_ && height < now().least_height()) ||
           (!may_turn_over_ && glm::dot(moved.normal(), now().normal()) < 0);
}

// The corners of crushed triangles stay where they are, which may crush others.
void Mover::move() {
    for_each_index(crushed_.size(), [&](std::size_t index) {
        crushed_[index] = std::uint8_t(is_crushed(mesh_.triangles[index]));
    });
    std::vector<std::uint32_t> pending;
    for (std::size_t index = 0; index < crushed_.size(); ++index)
        if (const auto& [a, b, c] = mesh_.triangles[index]; crushed_[index] != 0)
            pending.insert(pending.end(), {a, b, c});

    while (!pending.empty()) {
        const std::uint32_t vertex = pending.back();
        pending.pop_back();
        if (goals_[vertex] == mesh_.positions[vertex])
            continue;
        goals_[vertex] = mesh_.positions[vertex];
        for (const auto& [from, to] : fans_.rim(vertex))
            if (is_crushed({vertex, from, to}))
                pending.insert(pending.end(), {from, to});
    }
    std::swap(mesh_.positions, goals_);
}

} // namespace isomarch
