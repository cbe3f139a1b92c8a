#version 450
// Lists the blocks that may be near the level, and gives each block its key range: all keys for
// those, and that of its middle for the others.
#include "engine/field/sparse/blocks.glsl"

layout(local_size_x = 4, local_size_y = 8, local_size_z = 4) in;

layout(std430) restrict writeonly buffer KeyRanges {
    ivec2 key_ranges[];
};

// With a bound that is far too low no block is listed, and only this would tell.
void check_slope_to(ivec3 other, ivec3 block, float value) {
    if (all(lessThan(other, isomarch_block_counts())))
        isomarch_check_slope(value, isomarch_blocks[isomarch_block_index(other)].middle,
                             isomarch_middle(other, isomarch_block_edge) -
                                 isomarch_middle(block, isomarch_block_edge));
}

void main() {
    ivec3 block = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(block, isomarch_block_counts())))
        return;
    float value = isomarch_blocks[isomarch_block_index(block)].middle;
    int bits = floatBitsToInt(value);
    bool is_clear = isomarch_is_clear(value, isomarch_block_clearance);
    key_ranges[isomarch_block_index(block)] =
        is_clear ? ivec2(bits ^ (bits >> 31 & 0x7fffffff)) : ivec2(1 << 31, ~(1 << 31));
    if (!is_clear)
        isomarch_list(block);
    check_slope_to(block + ivec3(1, 0, 0), block, value);
    check_slope_to(block + ivec3(0, 1, 0), block, value);
    check_slope_to(block + ivec3(0, 0, 1), block, value);
}
