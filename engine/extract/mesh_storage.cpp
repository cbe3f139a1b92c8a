#include "engine/extract/mesh_storage.hpp"

#include "engine/core/grid_mesh.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace isomarch {

static_assert(sizeof(Triangle) == march::triangle_bytes);

MeshStorage::MeshStorage(gl::Device& device, unsigned copies) : device_(&device), copies_(copies) {
    reserve({1, 1}); // Even an empty mesh needs buffers to bind.
}

glm::uvec2 MeshStorage::max_capacity() const {
    const std::size_t bytes = std::min(device_->limits.buffer_bytes, most_bytes_) / copies_;
    return {bytes / march::vertex_bytes, bytes / march::triangle_bytes};
}

gl::Buffer MeshStorage::grown(const gl::Buffer& old, std::string_view label,
                              std::size_t copy_bytes) const {
    gl::Buffer buffer(*device_, label, copy_bytes * copies_);
    const std::size_t old_bytes = old.size() / copies_;
    for (std::size_t copy = 0; copy < copies_; ++copy)
        buffer.copy_from(old.range(copy * old_bytes, old_bytes), copy * copy_bytes);
    return buffer;
}

void MeshStorage::reserve(glm::uvec2 wanted) {
    wanted = glm::max(capacity_, glm::min(wanted, max_capacity()));
    // Both are allocated before either is replaced, so that a failure changes nothing.
    gl::Buffer vertices;
    if (wanted.x > capacity_.x)
        vertices = grown(vertices_, "vertices", wanted.x * march::vertex_bytes);
    if (wanted.y > capacity_.y)
        indices_ = grown(indices_, "indices", wanted.y * march::triangle_bytes);
    if (wanted.x > capacity_.x)
        vertices_ = std::move(vertices);
    capacity_ = wanted;
}

MeshBuffers MeshStorage::describe(const gl::Buffer& commands, int command_count) const {
    const auto three_floats_at = [&](std::size_t offset) {
        return AttributeLayout{vertices_.name(), offset, sizeof(GridVertex), 3, GL_FLOAT};
    };
    return {.position = three_floats_at(offsetof(GridVertex, position)),
            .normal = three_floats_at(offsetof(GridVertex, normal)),
            .index_buffer = indices_.name(),
            .index_type = GL_UNSIGNED_INT,
            .command_buffer = commands.name(),
            .command_count = command_count,
            .command_stride = sizeof(march::DrawCommand)};
}

} // namespace isomarch
