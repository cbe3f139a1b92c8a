#version 450
// One work group takes one mesh to its new room. Only the GPU knows for sure how large it is.
#include "engine/terrain/pool.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Moves {
    Move moves[];
};
layout(std430) restrict writeonly buffer Origins {
    ivec4 origins[];
};

shared DrawCommand old;

void main() {
    uint self = gl_LocalInvocationIndex;
    Move move = moves[gl_WorkGroupID.x];
    uint first_index = 3u * move.first.y;
    if (self == 0u) {
        old = draws[move.command];
        draws[move.command] = DrawCommand(old.index_count, 1u, first_index, move.first.x,
                                          move.command, old.vertex_count);
        origins[move.command] = ivec4(move.chunk_origin, 0);
    }
    barrier();

    for (uint vertex = self; vertex < old.vertex_count; vertex += gl_WorkGroupSize.x)
        vertices[move.first.x + vertex] = vertices[old.base_vertex + vertex];
    for (uint index = self; index < old.index_count; index += gl_WorkGroupSize.x)
        indices[first_index + index] = indices[old.first_index + index];
}
