#include "engine/extract/mesh_storage.hpp"

#include "engine/core/mesh/grid_mesh.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace isomarch {

static_assert(sizeof(Triangle) == march::triangle_bytes);

MeshStorage::MeshStorage(gpu::Device& device, unsigned copies) : device_(&device), copies_(copies) {
    reserve({1, 1}); // Even an empty mesh needs buffers to bind.
}

glm::uvec2 MeshStorage::max_capacity() const {
    const std::size_t bytes = std::min(device_->limits.buffer_bytes, most_bytes_) / copies_;
    return {bytes / march::vertex_bytes, bytes / march::triangle_bytes};
}

gpu::Buffer MeshStorage::grown(const gpu::Buffer& old, std::string_view label,
                               std::size_t copy_bytes) const {
    gpu::Buffer buffer(*device_, label, copy_bytes * copies_);
    const std::size_t old_bytes = old.size() / copies_;
    for (std::size_t copy = 0; copy < copies_; ++copy)
        buffer.copy_from(old.range(copy * old_bytes, old_bytes), copy * copy_bytes);
    return buffer;
}

void MeshStorage::reserve(glm::uvec2 wanted) {
    wanted = glm::max(capacity_, glm::min(wanted, max_capacity()));
    // All are allocated before any is replaced, so that a failure changes nothing.
    gpu::Buffer vertices;
    gpu::Buffer extras;
    if (wanted.x > capacity_.x)
        vertices = grown(vertices_, "vertices", wanted.x * march::vertex_bytes);
    if (wanted.x > capacity_.x && extra_ != VertexExtra::none)
        extras = grown(extras_, "vertex attributes", wanted.x * size_of(extra_));
    if (wanted.y > capacity_.y)
        indices_ = grown(indices_, "indices", wanted.y * march::triangle_bytes);
    if (wanted.x > capacity_.x) {
        vertices_ = std::move(vertices);
        extras_ = std::move(extras);
    }
    capacity_ = wanted;
}

void MeshStorage::add(VertexExtra extra) {
    gpu::reserve(extras_, *device_, "vertex attributes", size_of(extra) * capacity_.x * copies_);
    extra_ = extra;
}

} // namespace isomarch
