#version 450
// Finds the least and greatest key of each block, so that later levels can skip most of the field.
#include "compute/march/common/blocks.glsl"
#include "compute/march/common/samples.glsl"

// A group takes a square of blocks, and an invocation two columns through a row of them.
layout(local_size_x = ranged_blocks_a_side * block_edge / 2, local_size_z = block_edge) in;

layout(std430) restrict writeonly buffer KeyRanges {
    ivec2 key_ranges[];
};

const ivec2 empty_range = ivec2(0x7fffffff, -0x7fffffff - 1);

shared int least[ranged_blocks_a_side][ranged_blocks_a_side];
shared int greatest[ranged_blocks_a_side][ranged_blocks_a_side];

void main() {
    ivec3 own = ivec3(gl_LocalInvocationID);
    ivec3 first_block =
        ivec3(gl_WorkGroupID) * ivec3(ranged_blocks_a_side, ranged_blocks_a_side, 1);
    bool keeps_block = own.x < ranged_blocks_a_side && own.z < ranged_blocks_a_side;
    if (keeps_block) {
        least[own.x][own.z] = empty_range.x;
        greatest[own.x][own.z] = empty_range.y;
    }
    barrier();

    vec3 p = vec3((job.first_block + first_block) * block_edge + own * ivec3(2, 0, 1));
    for (int block = 0; block < ranged_blocks_a_side; ++block) {
        ivec4 low = empty_range.xxxx;
        ivec4 high = empty_range.yyyy;
        for (int y = 0; y < block_edge; y += 2) {
            ivec4 keys = keys_of_square(p + vec3(0, block * block_edge + y, 0));
            low = min(low, keys);
            high = max(high, keys);
        }
        int column = 2 * own.x / block_edge;
        atomicMin(least[column][block], min(min(low.x, low.y), min(low.z, low.w)));
        atomicMax(greatest[column][block], max(max(high.x, high.y), max(high.z, high.w)));
    }
    barrier();

    ivec3 block = first_block + ivec3(own.xz, 0);
    if (keeps_block && all(lessThan(block, job.block_counts)))
        key_ranges[block_index(block, job.block_counts)] =
            ivec2(least[own.x][own.z], greatest[own.x][own.z]);
}
