#include "tests/engine/terrain/worlds.hpp"

#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"

#include <isomarch/surface.hpp>

#include <limits>

namespace isomarch::test {

Terrain eight_chunks(const TerrainOptions& options, const Int3& corner) {
    Terrain terrain(gpu(), options);
    for (int i = 0; i < 8; ++i)
        terrain.load({corner[0] - i % 2, corner[1] - i / 2 % 2, corner[2] - i / 4});
    terrain.finish();
    return terrain;
}

Mesh whole_mesh(const Terrain& terrain) {
    std::vector<Mesh> parts;
    for (const TerrainChunk& chunk : terrain.chunks())
        parts.push_back(terrain.read_mesh(chunk.index).get());
    return join(parts);
}

std::string difference_from_fresh(Terrain& terrain) {
    constexpr int size = Terrain::chunk_size;
    const Region with_rim{{-size - 1, -size - 1, -size - 1},
                          {2 * size + 3, 2 * size + 3, 2 * size + 3}};
    const Volume samples = terrain.read_samples(with_rim).get();
    Surface surface(gpu());
    surface.extract(Field(gpu(), samples),
                    {.region = Region{{1, 1, 1}, {2 * size + 1, 2 * size + 1, 2 * size + 1}}});
    return difference(whole_mesh(terrain), surface.read(), samples.grid().to_world, to_the_bit);
}

std::vector<std::byte> bytes_in(Terrain& terrain, const Region& region) {
    const Volume samples = terrain.read_samples(region).get();
    return {samples.bytes().begin(), samples.bytes().end()};
}

double height_at(Terrain& terrain, double x, double z) {
    const auto hit = terrain.cast_ray({{x, 1000, z}, {0, -1, 0}}).get();
    return hit ? hit->position[1] : std::numeric_limits<double>::quiet_NaN();
}

} // namespace isomarch::test
