#pragma once

#include "engine/terrain/chunk_meshes.hpp"

namespace isomarch::terrain {

/// Finds the chunks on a ray in doubles, and has the GPU search the triangles of each.
class RayCaster {
public:
    explicit RayCaster(Context context);

    Pending<std::optional<RayHit>> cast(const ChunkMeshes& meshes, const Ray& ray, double spacing);

private:
    /// Mapped memory is slow to allocate, so this reuses a buffer whose result is no longer held.
    std::shared_ptr<gl::Buffer> hit_buffer(std::size_t bytes);

    Context context_;
    gl::Device& device_;
    const gl::Program& pass_;
    gl::ParameterBuffer probes_;
    std::vector<std::shared_ptr<gl::Buffer>> hit_buffers_;
};

} // namespace isomarch::terrain
