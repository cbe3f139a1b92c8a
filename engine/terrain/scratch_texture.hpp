#pragma once

#include "compute/gl/handle.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// A texture of floats for samples on their way to or from the atlas.
class ScratchTexture {
public:
    explicit ScratchTexture(gl::Device& device) : device_(&device) {}

    /// A texture of at least this size, with undefined contents.
    GLuint holding(ivec3 size);
    std::size_t bytes() const;

private:
    gl::Device* device_;
    gl::Handle texture_;
    ivec3 size_{0};
};

} // namespace isomarch::terrain
