#pragma once

#include "compute/gpu/buffer.hpp"

#include <glm/vec3.hpp>

#include <memory>
#include <string_view>

namespace isomarch::gpu {

/// What a texel's first channel holds. In a host's texture, `float32` stands for all that shaders
/// read as floats.
enum class Texel { uint8, int8, uint16, int16, uint32, int32, float16, float32 };

/// How our textures hold floats: by their bits, since NVIDIA's textureGather flushes subnormal
/// floats to zero. An integer view of a float texture will not do; see docs/algorithm.md.
inline constexpr Texel float_bits = Texel::int32;

std::size_t size_of(Texel texel);
/// The integers of a channel of so many bits.
Texel integer_texel(int bits, bool is_signed);

struct TextureShape {
    glm::ivec3 size{};
    Texel texel = float_bits;
    /// A host's texture is 3-D, and is only read. Ours are arrays of 2-D layers, which are faster
    /// to sweep; see docs/algorithm.md.
    bool is_hosts = false;

    bool operator==(const TextureShape&) const = default;
};

/// Its transfers are like those of a Buffer, and their bytes have no padding.
class Texture {
public:
    virtual ~Texture() = default;

    const TextureShape& shape() const { return shape_; }
    /// Throws if a host has changed the shape.
    virtual void require_unchanged() const {}

    virtual void write(glm::ivec3 origin, glm::ivec3 size, const void* texels) const = 0;
    /// Takes all of a smaller texture into its first texels.
    virtual void copy_from(const Texture& source) const = 0;
    /// Copies a box of its first texels.
    virtual void copy_to(const BufferRange& destination, glm::ivec3 size) const = 0;

protected:
    explicit Texture(const TextureShape& shape) : shape_(shape) {}

private:
    TextureShape shape_;
};

/// One with undefined contents. Throws if the device cannot hold it.
std::unique_ptr<Texture> create_texture(Device& device, std::string_view label, glm::ivec3 size,
                                        Texel texel);

/// For back ends.
[[noreturn]] void fail_for_memory(const Device& device, glm::ivec3 size, std::string_view label);

} // namespace isomarch::gpu
