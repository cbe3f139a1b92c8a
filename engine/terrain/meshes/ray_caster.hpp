#pragma once

#include "engine/terrain/meshes/mesh_pool.hpp"

#include <functional>

namespace isomarch::terrain {

/// A ray in the finest grid, with a direction of unit length.
struct GridRay {
    dvec3 origin;
    dvec3 direction;
    double length;

    /// How far along it enters a chunk, if it does.
    std::optional<double> entry_into(const ChunkKey& chunk) const;
};

/// Rays on their way through the GPU.
struct CastRays {
    /// Where a ray enters a chunk. There is one for each ProbeHit.
    struct Entry {
        std::size_t ray;
        ChunkKey chunk;
        double distance;
    };

    /// Waits unless the hits have arrived.
    std::vector<std::optional<RayHit>> nearest_hits() const;

    std::vector<GridRay> rays;
    std::vector<Entry> entries;
    double spacing;
    gpu::Readback hits;
};

/// Finds the chunks on rays in doubles, and has the GPU search the triangles of each.
class RayCaster {
public:
    /// Offers at least the chunks that the ray enters.
    using Offer = std::function<void(const ChunkKey& chunk, const Lodging& lodging)>;
    using Search = std::function<void(const GridRay& ray, const Offer& offer)>;

    RayCaster(gpu::Device& device, const MeshPool& pool);

    CastRays cast(std::span<const Ray> rays, double spacing, const Search& search);

private:
    gpu::Device& device_;
    const MeshPool& pool_;
    const gpu::Program& pass_;
    gpu::ParameterBuffer probes_;
    gpu::ReadbackPool hits_;
};

} // namespace isomarch::terrain
