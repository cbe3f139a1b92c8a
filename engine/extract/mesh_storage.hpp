#pragma once

#include "compute/march/common/pipeline.hpp"
#include "engine/extract/vertex_extra.hpp"

#include <limits>

namespace isomarch {

/// A vertex buffer and an index buffer that grow without losing their contents. A `uvec2` counts
/// vertices, then triangles.
class MeshStorage {
public:
    /// The buffers hold `copies` meshes of the capacity, one after another.
    MeshStorage(gpu::Device& device, unsigned copies);

    glm::uvec2 capacity() const { return capacity_; }
    /// The most that the device and `limit_to` allow.
    glm::uvec2 max_capacity() const;
    /// Keeps each buffer from growing beyond this size.
    void limit_to(std::size_t bytes) { most_bytes_ = bytes; }
    /// Grows to at least `wanted`, or as far as the device allows. Never waits.
    void reserve(glm::uvec2 wanted);

    /// From now on each vertex has this too.
    void add(VertexExtra extra);
    VertexExtra extra() const { return extra_; }

    const gpu::Buffer& vertices() const { return vertices_; }
    const gpu::Buffer& indices() const { return indices_; }
    const gpu::Buffer& extras() const { return extras_; }
    std::size_t bytes() const { return vertices_.size() + indices_.size() + extras_.size(); }

private:
    gpu::Buffer grown(const gpu::Buffer& old, std::string_view label, std::size_t copy_bytes) const;

    gpu::Device* device_;
    unsigned copies_;
    std::size_t most_bytes_ = std::numeric_limits<std::size_t>::max();
    glm::uvec2 capacity_{0};
    gpu::Buffer vertices_;
    gpu::Buffer indices_;
    VertexExtra extra_ = VertexExtra::none;
    gpu::Buffer extras_;
};

} // namespace isomarch
