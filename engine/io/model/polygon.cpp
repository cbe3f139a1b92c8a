#include "engine/io/model/polygon.hpp"

#include "engine/core/math.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <optional>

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

std::array<glm::dvec2, 3> triangle_at(const std::vector<Corner>& outline, std::size_t tip) {
    return {outline[(tip + outline.size() - 1) % outline.size()].point, outline[tip].point,
            outline[(tip + 1) % outline.size()].point};
}

/// A corner that repeats a neighbour, or ends a spike, or else none. Cutting those off first keeps
/// the outline from turning inside out where it touches itself.
std::optional<std::size_t> empty_tip(const std::vector<Corner>& outline) {
    for (std::size_t tip = 0; tip < outline.size(); ++tip)
        if (const auto [a, b, c] = triangle_at(outline, tip); a == b || a == c)
            return tip;
    return std::nullopt;
}

/// Whether the triangle of a corner and its two neighbours lies within the outline.
bool is_ear(const std::vector<Corner>& outline, std::size_t tip) {
    const std::array<glm::dvec2, 3> ear = triangle_at(outline, tip);
    // A face with a hole passes twice through the ends of the cut that leads to it.
    const auto intrudes = [&](const Corner& corner) {
        const glm::dvec2 p = corner.point;
        return bend(ear[2], ear[0], p) >= 0 && bend(ear[0], ear[1], p) >= 0 &&
               bend(ear[1], ear[2], p) >= 0 && std::ranges::count(ear, p) == 0;
    };
    // An edge may also come in from the other pass through the tip.
    const auto crosses = [&](const Corner& corner) {
        const auto [before, p, after] = triangle_at(outline, &corner - outline.data());
        const auto leads_in = [&](glm::dvec2 end) {
            return bend(ear[0], ear[1], end) > 0 && bend(ear[1], ear[2], end) > 0;
        };
        return p == ear[1] && (leads_in(before) || leads_in(after));
    };
    return bend(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(outline, intrudes) &&
           std::ranges::none_of(outline, crosses);
}

/// The first tip from `start` on that can be cut off. None if the outline crosses itself.
std::optional<std::size_t> next_tip(const std::vector<Corner>& outline, std::size_t start) {
    if (const auto tip = empty_tip(outline))
        return tip;
    for (std::size_t step = 0; step < outline.size(); ++step)
        if (const std::size_t tip = (start + step) % outline.size(); is_ear(outline, tip))
            return tip;
    return std::nullopt;
}

} // namespace

void triangulate(std::span<const std::uint32_t> face, std::span<const Double3> positions,
                 std::vector<Triangle>& triangles) {
    if (face.size() == 3) {
        triangles.push_back({face[0], face[1], face[2]});
        return;
    }
    // Ties go by position, so that a face and its back are cut alike.
    const auto diagonal = [&](std::size_t from) {
        const Double3& a = positions[face[from]];
        const Double3& b = positions[face[from + 2]];
        return std::pair(glm::distance(to_glm(a), to_glm(b)), std::min(a, b));
    };
    std::vector<Corner> outline = flattened(face, positions);
    std::size_t start = face.size() == 4 && diagonal(0) < diagonal(1) ? 1 : 0;
    while (const auto tip = outline.size() > 3 ? next_tip(outline, start) : std::nullopt) {
        const std::size_t count = outline.size();
        triangles.push_back({outline[(*tip + count - 1) % count].vertex, outline[*tip].vertex,
                             outline[(*tip + 1) % count].vertex});
        outline.erase(outline.begin() + std::ptrdiff_t(*tip));
        start = *tip + count - 2; // The corner before has changed, and may be an ear now.
    }
    for (std::size_t corner = 2; corner < outline.size(); ++corner)
        triangles.push_back(
            {outline[0].vertex, outline[corner - 1].vertex, outline[corner].vertex});
}

} // namespace isomarch::io
