#version 450
// Gives the samples of each skipped block the value of its middle, which is on the same side of the
// level. That is for the passes which know nothing of key ranges.
#include "engine/field/sparse/blocks.glsl"

layout(local_size_x = 32, local_size_y = 8) in;

layout(binding = 0, r32i) restrict writeonly uniform iimage2DArray samples;

void main() {
    ivec3 first = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, isomarch_block_edge);
    if (any(greaterThanEqual(first, isomarch_size)))
        return;
    float value = isomarch_blocks[isomarch_block_index(first / isomarch_block_edge)].middle;
    if (isomarch_is_clear(value, isomarch_block_clearance))
        for (int z = first.z; z < min(first.z + isomarch_block_edge, isomarch_size.z); ++z)
            imageStore(samples, ivec3(first.xy, z), ivec4(floatBitsToInt(value)));
}
