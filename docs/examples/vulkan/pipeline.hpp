// The host's own way to draw a mesh.
#pragma once

#include "device.hpp"

#include <glm/mat4x4.hpp>

#include <array>

/// The push constants of mesh.vert.
struct Transforms {
    glm::mat4 model;
    glm::mat4 view_projection;
};

struct VertexInput {
    VkFormat format;
    std::uint32_t stride;
};

class Pipeline {
public:
    /// For positions at binding 0, and normals at binding 1.
    Pipeline(const Device& device, const std::array<VertexInput, 2>& inputs);

    void bind(VkCommandBuffer commands, const Transforms& transforms) const;

private:
    Cleanup cleanup_;
    VkPipelineLayout layout_;
    VkPipeline handle_ = VK_NULL_HANDLE;
};
