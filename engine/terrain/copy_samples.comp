#version 450
// A place is a texel of the source, which may be another part of the destination.
#include "engine/terrain/piece_pass.glsl"

layout(binding = piece_source_unit, r32i) readonly uniform iimage2DArray source;

void main() {
    ivec3 texel, place;
    if (take_piece_texel(texel, place))
        imageStore(isomarch_destination, texel, imageLoad(source, place));
}
