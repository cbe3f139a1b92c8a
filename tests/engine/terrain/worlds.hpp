#pragma once

#include <isomarch/terrain.hpp>

#include <limits>
#include <string>

namespace isomarch::test {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Level ground at y = 10.25 in the grid.
inline constexpr const char* plain = R"(
    float fill(ivec3 origin, vec3 local) { return float(origin.y) + local.y - 10.25; })";

/// A lumpy ball of about radius 20 around the origin.
inline constexpr const char* planet = R"(
    float fill(ivec3 origin, vec3 local) {
        vec3 p = vec3(origin) + local;
        return length(p) - 20.0 + sin(0.5 * p.x) * cos(0.4 * p.y + 0.3 * p.z);
    })";

/// A terrain with the eight chunks around a chunk's first sample loaded and meshed.
Terrain eight_chunks(const TerrainOptions& options, const Int3& corner = {});

/// The meshes of the loaded chunks, joined where both position and normal agree to the bit.
Mesh whole_mesh(const Terrain& terrain);

/// How the eight chunks at the origin differ from one extraction of their samples; empty if not.
std::string difference_from_fresh(Terrain& terrain);

std::vector<std::byte> bytes_in(Terrain& terrain, const Region& region);

/// The height of the topmost ground at a place in the world.
double height_at(Terrain& terrain, double x, double z);

} // namespace isomarch::test
