#pragma once

#include <isomarch/mesh.hpp>

#include <glm/mat3x3.hpp>

#include <span>
#include <vector>

namespace isomarch {

/// The part that is no solid.
inline constexpr std::uint32_t background = 0;

/// The parts behind a triangle and before it. The first has the higher number.
struct Sides {
    std::uint32_t inside = background;
    std::uint32_t outside = background;

    bool operator==(const Sides&) const = default;
};

/// Makes a mesh the walls between parts, each wall held once. Where three parts meet, more than two
/// triangles share an edge. The walls of any one part are a closed manifold.
struct Walls {
    /// For each triangle.
    std::vector<Sides> sides;
    /// The background included.
    std::uint32_t part_count = 1;
    /// The edges of the grid's cells, as columns.
    glm::dmat3 cell{1};
};

/// Drops the triangles that have the background on both sides, and then the unused vertices. Turns
/// those whose sides have come out of order.
void tidy_walls(Mesh& mesh, Walls& walls);

/// For each part. The background's are meaningless.
struct PartSizes {
    std::vector<double> volumes;
    std::vector<double> areas;
    std::vector<std::uint32_t> triangles;
};

PartSizes part_sizes(const Mesh& mesh, const Walls& walls);

/// Takes single parts out of walls, to which it refers.
class PartPicker {
public:
    PartPicker(const Mesh& mesh, const Walls& walls);

    std::span<const std::uint32_t> triangles_of(std::uint32_t part) const {
        return std::span(triangles_).subspan(starts_[part], starts_[part + 1] - starts_[part]);
    }
    /// Those triangles in that order, facing out of the part, with their own vertices.
    Mesh mesh_of(std::uint32_t part);

private:
    const Mesh& mesh_;
    const Walls& walls_;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> triangles_;
    /// All `none` between calls, so that a call takes no longer than its part is large.
    std::vector<std::uint32_t> numbers_;
};

} // namespace isomarch
