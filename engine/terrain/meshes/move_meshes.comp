#version 450
// One work group takes one mesh to its new room. Only the GPU knows for sure how large it is.
#include "engine/terrain/meshes/pool.glsl"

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
        if (move.has_mesh == 0u) // The command may be that of a chunk which has gone.
            old.index_count = old.vertex_count = 0u;
        draws[move.command] = DrawCommand(old.index_count, 1u, first_index, move.first.x,
                                          move.command, old.vertex_count);
        origins[move.command] = ivec4(move.chunk_origin, move.level);
    }
    barrier();

    for (uint vertex = self; vertex < old.vertex_count; vertex += gl_WorkGroupSize.x) {
        vertices[move.first.x + vertex] = vertices[old.base_vertex + vertex];
#ifdef MATERIALS
        materials[move.first.x + vertex] = materials[old.base_vertex + vertex];
#endif
    }
    for (uint index = self; index < old.index_count; index += gl_WorkGroupSize.x)
        indices[first_index + index] = indices[old.first_index + index];
}
