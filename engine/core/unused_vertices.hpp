#pragma once

#include <isomarch/mesh.hpp>

#include <vector>

namespace isomarch {

/// Drops the vertices that no triangle uses, and keeps the order of the rest. Each of `more` has
/// an element for every vertex, or none.
template <typename Vertex, typename... More>
void drop_unused_vertices(std::vector<Triangle>& triangles, std::vector<Vertex>& vertices,
                          std::vector<More>&... more) {
    constexpr auto unused = ~std::uint32_t{0};
    std::vector<std::uint32_t> numbers(vertices.size(), unused);
    for (const Triangle& triangle : triangles)
        for (const std::uint32_t vertex : triangle)
            numbers[vertex] = 0;
    std::uint32_t count = 0;
    for (std::uint32_t& number : numbers)
        if (number != unused)
            number = count++;

    const auto compact = [&](auto& elements) {
        const bool has_all = elements.size() == numbers.size();
        for (std::size_t vertex = 0; has_all && vertex < numbers.size(); ++vertex)
            if (numbers[vertex] != unused)
                elements[numbers[vertex]] = elements[vertex];
        elements.resize(has_all ? count : 0);
    };
    compact(vertices);
    (compact(more), ...);
    for (Triangle& triangle : triangles)
        for (std::uint32_t& vertex : triangle)
            vertex = numbers[vertex];
}

inline void drop_unused_vertices(Mesh& mesh) {
    drop_unused_vertices(mesh.triangles, mesh.positions, mesh.normals);
}

} // namespace isomarch
