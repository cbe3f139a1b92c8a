#version 450
// One work group sums up one mesh of a batch, so that the host can tell whether it has changed.
#include "compute/march/common/job.glsl"
#include "engine/terrain/meshes/pool.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer Reports {
    Report reports[];
};

shared uint sums[2];

// Two unrelated hashes side by side.
uvec2 stir(uvec2 state, uint word) {
    state = (state ^ word) * uvec2(0x9e3779b1u, 0x85ebca77u);
    state = (state ^ state >> uvec2(15, 13)) * uvec2(0xc2b2ae3du, 0x27d4eb2fu);
    return state ^ state >> 16;
}

uvec2 hash_of_vertex(uint number, uint slot) {
    uvec2 state = stir(uvec2(1, 2), number);
    for (int pair = 0; pair < 3; ++pair) {
        uvec2 words = floatBitsToUint(vertices[slot].pairs[pair]);
        state = stir(stir(state, words.x), words.y);
    }
#ifdef MATERIALS
    state = stir(stir(state, materials[slot].x), materials[slot].y);
#endif
    return state;
}

void main() {
    uint self = gl_LocalInvocationIndex;
    DrawCommand draw = draws[boxes[gl_WorkGroupID.x].draw];
    if (self < 2u)
        sums[self] = 0u;
    barrier();

    uvec2 sum = uvec2(0);
    for (uint vertex = self; vertex < draw.vertex_count; vertex += gl_WorkGroupSize.x)
        sum += hash_of_vertex(vertex, draw.base_vertex + vertex);
    for (uint index = self; index < draw.index_count; index += gl_WorkGroupSize.x)
        sum += stir(stir(uvec2(3, 4), index), indices[draw.first_index + index]);
    atomicAdd(sums[0], sum.x);
    atomicAdd(sums[1], sum.y);
    barrier();
    if (self == 0u)
        reports[gl_WorkGroupID.x].fingerprint = uvec2(sums[0], sums[1]);
}
