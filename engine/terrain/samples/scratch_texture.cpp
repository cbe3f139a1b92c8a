#include "engine/terrain/samples/scratch_texture.hpp"

#include "compute/base/pieces.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace isomarch::terrain {

const gpu::Texture& ScratchTexture::holding(ivec3 size) {
    if (glm::any(glm::greaterThan(size, size_))) {
        constexpr ivec3 step(64); // So that a brush of changing size seldom needs a new one.
        const ivec3 rounded = pieces_covering(size, step) * step;
        size = glm::max(size, glm::min(rounded, device_->limits.texture_edge));
        texture_ = gpu::create_texture(*device_, "terrain scratch", size, gpu::float_bits);
        size_ = size;
    }
    return *texture_;
}

std::size_t ScratchTexture::bytes() const {
    return float_bytes(size_);
}

} // namespace isomarch::terrain
