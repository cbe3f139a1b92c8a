#include "engine/geometry/nets/net_builder.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/geometry/mesh/topology.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::nets {
namespace {

glm::ivec3 step_along(int axis) {
    glm::ivec3 step(0);
    step[axis] = 1;
    return step;
}

} // namespace

NetBuilder::NetBuilder(Mesh& mesh, Walls& walls, int width, int height)
    : mesh_(mesh), walls_(walls), width_(width), height_(height),
      cells_(std::size_t{2} * width * height) {}

void NetBuilder::add_layer(std::span<const std::uint32_t> lower,
                           std::span<const std::uint32_t> upper) {
    for (int y = 0; y + 1 < height_; ++y) {
        const std::uint32_t* const a = &lower[std::size_t(y) * width_];
        const std::uint32_t* const b = a + width_;
        const std::uint32_t* const c = &upper[std::size_t(y) * width_];
        const std::uint32_t* const d = c + width_;
        std::uint32_t differing = 0;
        for (int x = 0; x + 1 < width_; ++x) {
            const std::uint32_t next = a[x + 1];
            const std::uint32_t ahead = (next ^ b[x + 1]) | (next ^ c[x + 1]) | (next ^ d[x + 1]);
            if ((std::exchange(differing, ahead) | ahead | (a[x] ^ next)) != 0)
                add_cell({x, y, depth_},
                         {a[x], next, b[x], b[x + 1], c[x], c[x + 1], d[x], d[x + 1]});
        }
    }
    ++depth_;
}

// Each cell sees to the three edges and faces at its first corner, whose other cells have come.
void NetBuilder::add_cell(const glm::ivec3& at, const Corners& parts) {
    Cell& cell = cell_at(at) = {std::uint32_t(mesh_.positions.size()), !is_plain(parts)};
    const glm::dvec3 centre = glm::dvec3(at) + 0.5;
    if (cell.is_split)
        split(cell, centre, parts);
    else
        add_vertex(centre);
    for (int axis = 0; axis < 3; ++axis) {
        ring_diagonal(at, axis, parts);
        if (parts[0] != parts[1 << axis])
            ring_edge(at, axis, {parts[0], parts[1 << axis]});
    }
}

void NetBuilder::split(Cell& cell, const glm::dvec3& centre, const Corners& parts) {
    for (int number = 0; number < halves_per_cell / 2; ++number) {
        const Face face{number / 2, number % 2};
        const int diagonal = diagonal_of(parts, face);
        cell.diagonals |= std::uint8_t(diagonal << number);
        for (const int half : {0, 1})
            add_vertex(centre + offset_of_half(face, diagonal, half));
    }
    const std::uint32_t middle = centre_of(parts);
    for (int corner = 0; corner < 8; ++corner)
        if (parts[corner] != middle)
            ring_spoke(cell, corner, {middle, parts[corner]});
}

/// Around the edge from the cell's centre to a corner.
void NetBuilder::ring_spoke(const Cell& cell, int corner, Sides ends) {
    const auto along = [&](int axis) { return corner >> axis % 3 & 1; };
    for (int axis = 0; axis < 3; ++axis) {
        const Face face{axis, along(axis)};
        ring_.push_back(cell.vertex(face, half_at_j(along(axis + 2))));
        ring_.push_back(cell.vertex(face, half_at_i(along(axis + 1), cell.diagonal(face))));
    }
    if (std::popcount(unsigned(corner)) % 2 == 0) // A mirror image of corner 7.
        std::swap(ends.inside, ends.outside);
    close_ring(ends);
}

void NetBuilder::ring_diagonal(const glm::ivec3& at, int axis, const Corners& parts) {
    const Face near{axis, 0};
    const Face far{axis, 1};
    if (parts[0] == parts[near.corner(1, 1)] && parts[0] == parts[near.corner(0, 1)] &&
        parts[0] == parts[near.corner(1, 0)])
        return;
    const Cell& cell = cell_at(at);
    const Cell& before = cell_at(at - step_along(axis));
    if (!cell.is_split && !before.is_split)
        return;
    const int diagonal = diagonal_of(parts, near);
    const Sides ends{parts[near.corner(0, diagonal)], parts[near.corner(1, 1 - diagonal)]};
    if (ends.inside == ends.outside)
        return;
    ring_ = {cell.vertex(near, 0), before.vertex(far, 0), before.vertex(far, 1),
             cell.vertex(near, 1)};
    close_ring(ends);
}

void NetBuilder::ring_edge(const glm::ivec3& at, int axis, Sides ends) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    // Where the edge is in each of its cells, along u and v.
    for (const auto& [on_u, on_v] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        const Cell& cell = cell_at(at - on_u * step_along(u) - on_v * step_along(v));
        const Face across_u{u, on_u};
        std::uint32_t entry = cell.vertex({v, on_v}, half_at_j(on_u));
        std::uint32_t exit = cell.vertex(across_u, half_at_i(on_v, cell.diagonal(across_u)));
        if (on_u != on_v)
            std::swap(entry, exit);
        ring_.insert(ring_.end(), {entry, exit});
    }
    close_ring(ends);
}

NetBuilder::Cell& NetBuilder::cell_at(const glm::ivec3& at) {
    return cells_[(std::size_t(at.z % 2) * height_ + at.y) * width_ + at.x];
}

std::uint32_t NetBuilder::add_vertex(const glm::dvec3& position) {
    if (std::max(mesh_.positions.size(), mesh_.triangles.size()) >= none / 2)
        fail(ErrorCode::too_large, "the labels' walls have over {} triangles; mesh fewer at a time",
             none / 2);
    mesh_.positions.push_back(to_array(position));
    return std::uint32_t(mesh_.positions.size() - 1);
}

void NetBuilder::close_ring(Sides ends) {
    ring_.erase(std::ranges::unique(ring_).begin(), ring_.end());
    if (ring_.back() == ring_.front())
        ring_.pop_back();
    if (ends.inside < ends.outside) {
        std::swap(ends.inside, ends.outside);
        std::reverse(ring_.begin() + 1, ring_.end());
    }
    const std::size_t count = ring_.size();
    if (count <= 4) {
        for (std::size_t i = 2; i < count; ++i)
            mesh_.triangles.push_back({ring_[0], ring_[i - 1], ring_[i]});
    } else { // It is bent, so a fan from one of its corners could fold over.
        glm::dvec3 sum(0);
        for (const std::uint32_t vertex : ring_)
            sum += to_glm(mesh_.positions[vertex]);
        const std::uint32_t hub = add_vertex(sum / double(count));
        for (std::size_t i = 0; i < count; ++i)
            mesh_.triangles.push_back({hub, ring_[i], ring_[(i + 1) % count]});
    }
    walls_.sides.resize(mesh_.triangles.size(), ends);
    ring_.clear();
}

} // namespace isomarch::nets
