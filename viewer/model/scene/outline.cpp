#include "viewer/model/scene/outline.hpp"

#include "compute/base/pieces.hpp"
#include "engine/core/math.hpp"

namespace isomarch::viewer {

std::vector<glm::dvec3> corners_of(const Grid& grid) {
    return corners_of(grid, {{}, grid.size}, {1, 1, 1});
}

std::vector<glm::dvec3> corners_of(const Grid& grid, const Region& box, const Int3& stride) {
    std::vector<glm::dvec3> corners;
    corners.reserve(8);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 sample = to_glm(box.origin) + corner_offset(corner) * to_glm(box.size);
        corners.push_back(world_position(grid, (sample - 0.5) / glm::dvec3(to_glm(stride))));
    }
    return corners;
}

std::vector<glm::dvec3> outline_of(const Volume& volume, double level, Side inside, bool cap) {
    constexpr glm::ivec3 most_probes(48);
    const Grid& grid = volume.grid();
    const glm::ivec3 step = pieces_covering(to_glm(grid.size), most_probes);
    const auto is_inside = [&](const Int3& position) {
        const double value = volume.value(position);
        return inside == Side::above ? value >= level : value < level;
    };

    // Along each of some rows, the first and the last place where the surface crosses it.
    std::vector<glm::dvec3> points;
    for (int z = 0; z < grid.size[2]; z += step.z)
        for (int y = 0; y < grid.size[1]; y += step.y) {
            const auto add_first_crossing = [&](int x, int direction) {
                const bool before = !cap && is_inside({x, y, z});
                while (x >= 0 && x < grid.size[0] && is_inside({x, y, z}) == before)
                    x += direction * step.x;
                if (x >= 0 && x < grid.size[0])
                    for (const double side : {-0.5, 0.5})
                        points.push_back(to_glm(grid.to_world.apply(
                            to_array(glm::dvec3(x, y, z) + side * glm::dvec3(step)))));
            };
            add_first_crossing(0, 1);
            add_first_crossing(grid.size[0] - 1, -1);
        }
    return points;
}

} // namespace isomarch::viewer
