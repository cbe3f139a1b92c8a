#pragma once

#include "engine/terrain/chunk_meshes.hpp"

namespace isomarch::terrain {

/// Finds the chunks on a ray in doubles, and has the GPU search the triangles of each.
class RayCaster {
public:
    explicit RayCaster(Context context);

    Pending<std::optional<RayHit>> cast(const ChunkMeshes& meshes, const Ray& ray, double spacing);

private:
    Context context_;
    gpu::Device& device_;
    const gpu::Program& pass_;
    gpu::ParameterBuffer probes_;
    gpu::ReadbackPool hits_;
};

} // namespace isomarch::terrain
