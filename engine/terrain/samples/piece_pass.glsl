// A pass over a list of pieces, with one invocation for each texel.
#include "engine/terrain/samples/piece.glsl"

layout(local_size_x = piece_group_size) in;

layout(binding = piece_destination_unit, r32i) uniform iimage2DArray isomarch_destination;
layout(std430) restrict readonly buffer IsomarchPieces {
    SamplePiece isomarch_pieces[];
};

SamplePiece isomarch_own_piece() {
    return isomarch_pieces[gl_WorkGroupID.y];
}

// A finite value with a material. Zero loses its sign, or a material would make it negative.
int isomarch_with_material(float value, uint material) {
    uint bits = floatBitsToUint(value) & ~piece_material_bits;
    return int((bits << 1 == 0u ? 0u : bits) | material & piece_material_bits);
}

// False for the invocations beyond their piece's end. Beside a large piece, that is most of a thin
// one's, so they load nothing but its count.
bool take_piece_texel(out ivec3 texel, out ivec3 place) {
    uint number = gl_GlobalInvocationID.x;
    if (number >= isomarch_own_piece().count)
        return false;
    SamplePiece piece = isomarch_own_piece();
    uvec2 size = uvec2(piece.size.xy);
    uint row = number / size.x;
    ivec3 offset = ivec3(number % size.x, row % size.y, row / size.y);
    texel = piece.texel + offset;
    place = piece.place + offset;
    return true;
}
