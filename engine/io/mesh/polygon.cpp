#include "engine/io/mesh/polygon.hpp"

#include "engine/core/math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace isomarch::io {
namespace {

struct Corner {
    std::uint32_t vertex;
    glm::dvec2 point;
};

/// Positive if the way from a over b to c bends to the left.
double bend(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The face as seen along the axis that it is most square to, running counter-clockwise.
std::vector<Corner> flattened(std::span<const std::uint32_t> face,
                              std::span<const Double3> positions) {
    const auto from_first = [&](std::uint32_t vertex) {
        return to_glm(positions[vertex]) - to_glm(positions[face[0]]);
    };
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < face.size(); ++i)
        normal += glm::cross(from_first(face[i - 1]), from_first(face[i]));
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int a) { return std::abs(normal[a]); });
    const int x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    const int y = 3 - axis - x;

    std::vector<Corner> corners;
    corners.reserve(face.size());
    for (const std::uint32_t vertex : face)
        corners.push_back({vertex, {from_first(vertex)[x], from_first(vertex)[y]}});
    return corners;
}

/// Whether the triangle of a corner and its two neighbours lies within the outline.
bool is_ear(const std::vector<Corner>& outline, std::size_t tip) {
    const glm::dvec2 a = outline[(tip + outline.size() - 1) % outline.size()].point;
    const glm::dvec2 b = outline[tip].point;
    const glm::dvec2 c = outline[(tip + 1) % outline.size()].point;
    // A face with a hole passes twice through the ends of the cut that leads to it.
    const auto intrudes = [&](const Corner& corner) {
        const glm::dvec2 p = corner.point;
        return bend(c, a, p) >= 0 && bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && p != a && p != b &&
               p != c;
    };
    return a == b || b == c || (bend(a, b, c) > 0 && std::ranges::none_of(outline, intrudes));
}

} // namespace

void triangulate(std::span<const std::uint32_t> face, std::span<const Double3> positions,
                 std::vector<Triangle>& triangles) {
    if (face.size() == 3) {
        triangles.push_back({face[0], face[1], face[2]});
        return;
    }
    const auto diagonal = [&](std::size_t from) {
        return glm::distance(to_glm(positions[face[from]]), to_glm(positions[face[from + 2]]));
    };
    std::vector<Corner> outline = flattened(face, positions);
    std::size_t tip = face.size() == 4 && diagonal(0) < diagonal(1) ? 1 : 0;
    // A whole turn without an ear shows a face that crosses itself, which then becomes a fan.
    for (std::size_t misses = 0; outline.size() >= 3; tip %= outline.size()) {
        const std::size_t count = outline.size();
        if (misses < count && !is_ear(outline, tip)) {
            ++misses;
            ++tip;
            continue;
        }
        triangles.push_back({outline[(tip + count - 1) % count].vertex, outline[tip].vertex,
                             outline[(tip + 1) % count].vertex});
        outline.erase(outline.begin() + std::ptrdiff_t(tip));
        if (misses < count) {
            misses = 0;
            tip += count - 2; // The corner before has changed, and may be an ear now.
        }
    }
}

} // namespace isomarch::io
