#include "compute/gpu/texture.hpp"

#include "compute/base/fail.hpp"
#include "compute/gpu/device.hpp"

#include <algorithm>

namespace isomarch::gpu {

std::size_t size_of(Texel texel) {
    switch (texel) {
    case Texel::uint8:
    case Texel::int8: return 1;
    case Texel::uint16:
    case Texel::int16:
    case Texel::float16: return 2;
    default: return 4;
    }
}

Texel integer_texel(int bits, bool is_signed) {
    if (bits <= 8)
        return is_signed ? Texel::int8 : Texel::uint8;
    if (bits <= 16)
        return is_signed ? Texel::int16 : Texel::uint16;
    return is_signed ? Texel::int32 : Texel::uint32;
}

std::unique_ptr<Texture> create_texture(Device& device, std::string_view label, glm::ivec3 size,
                                        Texel texel) {
    if (std::max({size.x, size.y, size.z}) > device.limits.texture_edge)
        fail(ErrorCode::too_large, "a grid of {} x {} x {} exceeds the {} samples a side of {}",
             size.x, size.y, size.z, device.limits.texture_edge, device.renderer());
    return device.allocate(label, size, texel);
}

void fail_for_memory(const Device& device, glm::ivec3 size, std::string_view label) {
    fail(ErrorCode::too_large, "{} has no memory for {} x {} x {} texels of {}", device.renderer(),
         size.x, size.y, size.z, label);
}

} // namespace isomarch::gpu
