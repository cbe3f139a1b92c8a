#include "engine/field/texels.hpp"

#include "engine/core/volume/level.hpp"

namespace isomarch {
namespace {

bool is_signed_integer(SampleType type) {
    return type == SampleType::int8 || type == SampleType::int16 || type == SampleType::int32;
}

} // namespace

gpu::Texel texel_for(SampleType type) {
    if (size_of(type) > 2)
        return gpu::float_bits;
    return type == SampleType::float16
               ? gpu::Texel::float16
               : gpu::integer_texel(8 * int(size_of(type)), is_signed_integer(type));
}

SampleType sample_type_in(gpu::Texel texel) {
    switch (texel) {
    case gpu::Texel::uint8: return SampleType::uint8;
    case gpu::Texel::int8: return SampleType::int8;
    case gpu::Texel::uint16: return SampleType::uint16;
    case gpu::Texel::int16: return SampleType::int16;
    case gpu::Texel::uint32: return SampleType::uint32;
    case gpu::Texel::int32: return SampleType::int32;
    default: return SampleType::float32;
    }
}

march::SampleKind sample_kind(SampleType type, bool is_hosts) {
    if (!is_hosts && texel_for(type) == gpu::float_bits)
        return march::SampleKind::float_bits;
    if (is_floating(type))
        return march::SampleKind::floating;
    return is_signed_integer(type) ? march::SampleKind::signed_integer
                                   : march::SampleKind::unsigned_integer;
}

} // namespace isomarch
