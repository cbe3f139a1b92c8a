#pragma once

#include "engine/core/mesh/unused_vertices.hpp"
#include "engine/core/validate.hpp"

#include <cstdint>
#include <limits>
#include <vector>

namespace isomarch {

/// Stands for no vertex, triangle or component.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Whether a triangle names a vertex twice, as one does whose edge has collapsed.
inline bool is_collapsed(const Triangle& triangle) {
    return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
}

/// Throws unless every triangle names vertices that exist, and whose positions are finite.
void validate_geometry(const Mesh& mesh);

struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

/// The output function of SplitMix64, which is one-to-one.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/// The sides of triangles that no other triangle runs the opposite way.
std::vector<Edge> border_edges(const Mesh& mesh);

/// Whether each vertex is on a border edge.
std::vector<bool> border_vertices(const Mesh& mesh);

/// The number of connected pieces that `edges` form.
std::uint32_t count_loops(const std::vector<Edge>& edges, std::size_t vertex_count);

struct Components {
    /// Numbered in the order of their first vertices; `none` for an unused vertex.
    std::vector<std::uint32_t> of_vertex;
    std::uint32_t count = 0;
};

Components find_components(const Mesh& mesh);

} // namespace isomarch
