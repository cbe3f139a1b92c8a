#version 450
// A place is a texel of the source, which may be another part of the destination.
#include "engine/terrain/samples/piece_pass.glsl"

layout(binding = piece_source_unit, r32i) readonly uniform iimage2DArray source;

uniform bool copies_differences;

void main() {
    ivec3 texel, place;
    if (!take_piece_texel(texel, place))
        return;
    ivec4 stored = imageLoad(source, place);
    if (!copies_differences || uint(stored.x) != piece_unedited_word)
        imageStore(isomarch_destination, texel, stored);
}
