// A pass over a list of pieces, with one invocation for each texel.
#include "engine/terrain/piece.glsl"

layout(local_size_x = piece_group_size) in;

layout(binding = piece_destination_unit, r32i) uniform iimage2DArray isomarch_destination;
layout(std430) restrict readonly buffer SamplePieces {
    SamplePiece isomarch_pieces[];
};

// False for the invocations beyond their piece's end.
bool take_piece_texel(out ivec3 texel, out ivec3 place) {
    SamplePiece piece = isomarch_pieces[gl_WorkGroupID.y];
    uint number = gl_GlobalInvocationID.x;
    if (number >= piece.count)
        return false;
    uvec2 size = uvec2(piece.size.xy);
    uint row = number / size.x;
    ivec3 offset = ivec3(number % size.x, row % size.y, row / size.y);
    texel = piece.texel + offset;
    place = piece.place + offset;
    return true;
}
