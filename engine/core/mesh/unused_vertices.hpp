#pragma once

#include <isomarch/mesh.hpp>

#include <utility>
#include <vector>

namespace isomarch {

/// Renumbers triangles as if the vertices that none uses were gone, and the rest in their order.
/// Returns a function that drops those from an array with `width` elements for each vertex, or
/// none.
inline auto close_gaps(std::vector<Triangle>& triangles, std::size_t vertex_count) {
    constexpr auto unused = ~std::uint32_t{0};
    std::vector<std::uint32_t> numbers(vertex_count, unused);
    for (const Triangle& triangle : triangles)
        for (const std::uint32_t vertex : triangle)
            numbers[vertex] = 0;
    std::uint32_t count = 0;
    for (std::uint32_t& number : numbers)
        if (number != unused)
            number = count++;
    for (Triangle& triangle : triangles)
        for (std::uint32_t& vertex : triangle)
            vertex = numbers[vertex];

    return [numbers = std::move(numbers), count](auto& elements, std::size_t width = 1) {
        const bool has_all = elements.size() == width * numbers.size();
        for (std::size_t vertex = 0; has_all && vertex < numbers.size(); ++vertex)
            for (std::size_t i = 0; i < width && numbers[vertex] != unused; ++i)
                elements[width * numbers[vertex] + i] = elements[width * vertex + i];
        elements.resize(has_all ? width * count : 0);
    };
}

template <typename Vertex>
void drop_unused_vertices(std::vector<Triangle>& triangles, std::vector<Vertex>& vertices) {
    close_gaps(triangles, vertices.size())(vertices);
}

/// Returns the function of `close_gaps`, for any other arrays.
inline auto drop_unused_vertices(Mesh& mesh) {
    auto compact = close_gaps(mesh.triangles, mesh.positions.size());
    compact(mesh.positions);
    compact(mesh.normals);
    compact(mesh.on_crease);
    for (MeshAttribute& attribute : mesh.attributes)
        compact(attribute.values, attribute.components);
    return compact;
}

} // namespace isomarch
