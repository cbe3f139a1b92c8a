#include "engine/geometry/distance/voxelise.hpp"

#include "compute/base/pieces.hpp"

#include <glm/vector_relational.hpp>

#include <array>
#include <optional>

namespace isomarch {
namespace {

constexpr int block_size = 16;

/// A cube of the grid. It is divided like an octree, so that the winding number is computed only
/// near triangles and where it passes 1/2.
class Block {
public:
    /// `inside` starts at the sample `offset` of the grid, and the cube at `origin` of that.
    Block(const Solid& solid, const Grid& grid, const glm::ivec3& offset, SampleGrid<bool>& inside,
          const glm::ivec3& origin)
        : solid_(solid), grid_(grid), offset_(offset), inside_(inside), origin_(origin),
          cell_diagonal_(glm::length(to_glm(inside.grid().to_world.spacing()))) {}

    /// Settles `size` samples along each axis, from `first` on.
    void settle(const glm::ivec3& first, int size) {
        if (glm::any(glm::greaterThanEqual(first, inside_.size())))
            return;
        if (size == 1 || is_uniform(first, size)) {
            fill(first, size, insideness(first) > 0);
            return;
        }
        for (int corner = 0; corner < 8; ++corner)
            settle(first + corner_offset(corner) * (size / 2), size / 2);
    }

private:
    static constexpr int corners_per_side = block_size + 1;

    double insideness(const glm::ivec3& at) {
        const glm::ivec3 local = at - origin_;
        auto& known = known_[(local.z * corners_per_side + local.y) * corners_per_side + local.x];
        if (!known)
            known = solid_.insideness(world_position(grid_, offset_ + at));
        return *known;
    }

    bool is_uniform(const glm::ivec3& first, int size) {
        const double half = (size - 1) / 2.0;
        const double radius = half * cell_diagonal_;
        const glm::dvec3 center = world_position(grid_, glm::dvec3(offset_ + first) + half);
        if (solid_.facets().nearest(center, radius).distance < radius)
            return false;

        // Away from triangles the winding number is harmonic, so it strays little beyond its
        // values at the corners. These are the next cubes' first samples, and so are shared.
        std::array<double, 8> corners{};
        for (int corner = 0; corner < 8; ++corner)
            corners[corner] = insideness(first + corner_offset(corner) * size);
        const auto [least, most] = std::ranges::minmax(corners);
        return std::max(least, -most) > most - least;
    }

    void fill(const glm::ivec3& first, int size, bool value) {
        const glm::ivec3 end = glm::min(first + size, inside_.size());
        for (int z = first.z; z < end.z; ++z)
            for (int y = first.y; y < end.y; ++y)
                std::fill_n(&inside_[{first.x, y, z}], end.x - first.x, value);
    }

    const Solid& solid_;
    const Grid& grid_;
    glm::ivec3 offset_;
    SampleGrid<bool>& inside_;
    glm::ivec3 origin_;
    double cell_diagonal_;
    std::array<std::optional<double>, corners_per_side * corners_per_side * corners_per_side>
        known_;
};

} // namespace

SampleGrid<bool> voxelise(const Solid& solid, const Grid& grid, const Region& box,
                          const Stage& stage) {
    SampleGrid<bool> inside(grid.crop(box));
    const glm::ivec3 blocks = pieces_covering(inside.size(), glm::ivec3(block_size));
    for_each_index(blocks.x * blocks.y * blocks.z, stage, [&](int index) {
        const glm::ivec3 origin =
            block_size *
            glm::ivec3(index % blocks.x, index / blocks.x % blocks.y, index / blocks.x / blocks.y);
        Block(solid, grid, to_glm(box.origin), inside, origin).settle(origin, block_size);
    });
    return inside;
}

} // namespace isomarch
