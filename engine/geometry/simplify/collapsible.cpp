#include "engine/geometry/simplify/collapsible.hpp"

#include "engine/geometry/parallel.hpp"

#include <functional>
#include <utility>

namespace isomarch {

Collapsible::Collapsible(Mesh& mesh, const std::vector<std::uint32_t>& owners)
    : mesh_(mesh), first_corner_(mesh.positions.size(), none), blocks_(owners.back() + 1) {
    cpu::reserve_mapped(next_corner_, 3 * mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles)
        for (const std::uint32_t vertex : triangle)
            next_corner_.push_back(
                std::exchange(first_corner_[vertex], std::uint32_t(next_corner_.size())));

    block_of_ = tabulated(owners.size(), [&](std::size_t vertex) {
        std::uint32_t latest = 0;
        for_each_corner(std::uint32_t(vertex), [&](std::uint32_t, const Edge& rim) {
            latest = std::max(latest, std::max(rim.from, rim.to));
        });
        return owners[latest] > owners[vertex] ? none : owners[vertex];
    });
    for_each_index(std::uint32_t(blocks_.size()), [&](std::uint32_t block) {
        auto vertex = std::uint32_t(std::ranges::lower_bound(owners, block) - owners.begin());
        for (; vertex < owners.size() && owners[vertex] == block; ++vertex)
            if (is_free(vertex))
                blocks_[block].push_back(vertex);
    });
}

void Collapsible::find_wings(std::uint32_t kept, std::uint32_t gone,
                             std::vector<Wing>& wings) const {
    wings.clear();
    for (const Edge& way : {Edge{kept, gone}, Edge{gone, kept}})
        for_each_corner(way.from, [&](std::uint32_t corner, const Edge& rim) {
            wings.push_back({corner, way.from, rim, rim.from == way.to || rim.to == way.to});
        });
}

void Collapsible::link(std::uint32_t corner) {
    next_corner_[corner] = std::exchange(first_corner_[vertex_at(corner)], corner);
}

void Collapsible::unlink(std::uint32_t corner) {
    std::uint32_t* reference = &first_corner_[vertex_at(corner)];
    while (*reference != corner)
        reference = &next_corner_[*reference];
    *reference = next_corner_[corner];
}

template <typename Action>
void Collapsible::for_free_others(std::uint32_t corner, const Action& action) {
    for (std::uint32_t other = corner / 3 * 3; other < corner / 3 * 3 + 3; ++other)
        if (other != corner && is_free(vertex_at(other)))
            std::invoke(action, this, other);
}

void Collapsible::merge(std::uint32_t kept, std::uint32_t gone,
                        std::span<const std::uint32_t> corners) {
    first_corner_[gone] = none;
    for (const std::uint32_t corner : corners) {
        vertex_at(corner) = kept;
        if (is_collapsed(mesh_.triangles[corner / 3]))
            for_free_others(corner, &Collapsible::unlink);
        else
            link(corner);
    }
}

void Collapsible::split(std::uint32_t gone, std::span<const std::uint32_t> corners) {
    for (const std::uint32_t corner : corners) {
        if (is_collapsed(mesh_.triangles[corner / 3]))
            for_free_others(corner, &Collapsible::link);
        else
            unlink(corner);
        vertex_at(corner) = gone;
        link(corner);
    }
}

} // namespace isomarch
