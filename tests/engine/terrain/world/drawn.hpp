#pragma once

#include <isomarch/world.hpp>

#include <functional>
#include <limits>
#include <map>

namespace isomarch::test {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// Level ground at y = 10.25 in the grid: material 1 down to y = 7, and 2 below.
inline constexpr const char* layered_plain = R"(
    float fill(ivec3 origin, vec3 local, out uint material) {
        float y = float(origin.y) + local.y;
        material = y >= 7.0 ? 1u : 2u;
        return y - 10.25;
    })";

/// Hills and caves that repeat, and stay between y = -25 and 25.
inline constexpr const char* caved_hills = R"(
    float fill(ivec3 origin, vec3 local, out uint material) {
        vec3 p = (vec3(origin & 255) + local) * 0.0245436926;
        float y = float(origin.y) + local.y;
        material = uint(3.0 + 2.9 * sin(9.0 * p.x + 7.0 * p.z + 0.3 * y));
        float hills = y - 12.0 * sin(2.0 * p.x) * cos(3.0 * p.z) - 3.0 * sin(11.0 * p.x + 0.4 * y) * sin(13.0 * p.z);
        return max(hills, 5.0 - abs(y + 14.0) - 7.0 - 6.0 * sin(7.0 * p.x) * sin(5.0 * p.z));
    })";

/// Few levels and the least memory, in a slab about y = 0.
WorldOptions small_world(const char* fill, int levels = 4);

/// What a world's commands draw, as read from its buffers and welded by exact position.
struct Drawn {
    explicit Drawn(const World& world);

    /// Why it is not an oriented manifold whose copies of a vertex agree in all, or is open where
    /// `is_rim` does not allow that; empty if it is sound.
    std::string defect(const std::function<bool(const Double3&)>& is_rim) const;

    /// In the finest grid.
    std::vector<Double3> positions;
    /// Each starts with its least vertex, and they are in order.
    std::vector<Triangle> triangles;
    std::map<int, int> chunks_by_level;
    bool copies_agree = true;

    bool operator==(const Drawn&) const = default;
};

/// Whether a point of the grid is beyond the world's bounds, or on the border of the chunks that
/// cover it. It holds until the next update.
std::function<bool(const Double3&)> rim_of(const World& world);

/// The topmost ground at a place.
RayHit ground_at(World& world, double x, double z);

} // namespace isomarch::test
