#include "engine/terrain/scratch_texture.hpp"

#include "compute/base/pieces.hpp"
#include "compute/gl/texture.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace isomarch::terrain {

GLuint ScratchTexture::holding(ivec3 size) {
    if (glm::any(glm::greaterThan(size, size_))) {
        constexpr ivec3 step(64); // So that a brush of changing size seldom needs a new one.
        const ivec3 rounded = pieces_covering(size, step) * step;
        size = glm::max(size, glm::min(rounded, device_->limits.texture_edge));
        texture_ = gl::create_texture_array(*device_, "terrain scratch", size,
                                            gl::float_bits.internal_format);
        size_ = size;
    }
    return texture_.name();
}

std::size_t ScratchTexture::bytes() const {
    return float_bytes(size_);
}

} // namespace isomarch::terrain
