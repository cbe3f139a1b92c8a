#pragma once

#include "compute/gpu/device.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// A texture of floats for samples on their way to or from the atlas.
class ScratchTexture {
public:
    explicit ScratchTexture(gpu::Device& device) : device_(&device) {}

    /// A texture of at least this size, with undefined contents.
    const gpu::Texture& holding(ivec3 size);
    std::size_t bytes() const;

private:
    gpu::Device* device_;
    std::unique_ptr<gpu::Texture> texture_;
    ivec3 size_{0};
};

} // namespace isomarch::terrain
