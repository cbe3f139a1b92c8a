// The least and greatest key of each block.
#include "compute/march/common/blocks.glsl"
#include "compute/march/common/samples.glsl"

layout(std430) restrict readonly buffer KeyRanges {
    ivec2 key_ranges[];
};

// Of the block that holds the sample, or else of the nearest one.
ivec2 key_range_at(ivec3 p) {
    ivec3 block = (p >> findLSB(block_edge)) - job.first_block;
    return key_ranges[block_index(clamp(block, ivec3(0), job.block_counts - 1), job.block_counts)];
}

bool has_inside_key(ivec2 range) {
    return range.y >= inside_keys.x && range.x <= inside_keys.y;
}

bool has_only_inside_keys(ivec2 range) {
    return is_inside(range.x) && is_inside(range.y);
}
