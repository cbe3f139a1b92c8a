// What the passes of SparseSamples know of a field's blocks.
#include "engine/field/sparse/block_layout.glsl"

layout(std430) buffer IsomarchBlocks {
    uint isomarch_listed_count;
    uint isomarch_blocks_found; // Zero between samplings.
    IsomarchBlock isomarch_blocks[];
};
layout(std430) buffer IsomarchSlope {
    uint isomarch_steepest; // A float, if there is one beyond the bound.
};

uniform mat4 isomarch_to_world;
uniform ivec3 isomarch_size;
uniform float isomarch_level;
uniform float isomarch_lipschitz;
uniform float isomarch_rounding; // How far the function may be off.
// If a middle's value is further than this from the level, no sample around it is needed.
uniform float isomarch_block_clearance;
uniform float isomarch_cell_clearance;

ivec3 isomarch_block_counts() {
    return (isomarch_size + isomarch_block_edge - 1) / isomarch_block_edge;
}

// In the order of Source::key_ranges.
uint isomarch_block_index(ivec3 block) {
    ivec3 counts = isomarch_block_counts();
    return uint(block.y + counts.y * (block.x + counts.x * block.z));
}

void isomarch_list(ivec3 block) {
    isomarch_blocks[atomicAdd(isomarch_blocks_found, 1u)].listed =
        uvec2(block.x | block.y << 16, block.z);
}

ivec3 isomarch_listed_block(uint slot) {
    uvec2 listed = isomarch_blocks[slot].listed;
    return ivec3(listed.x & 0xffffu, listed.x >> 16, listed.y);
}

// It is kept within the grid, since the bound need not hold beyond.
vec3 isomarch_middle(ivec3 cube, int edge) {
    return min(vec3(cube * edge) + 0.5 * float(edge - 1), vec3(isomarch_size - 1));
}

// By its bits, since a driver may assume that there is no NaN.
bool isomarch_is_finite(float value) {
    return floatBitsToUint(value) << 1 < 0xff000000u;
}

bool isomarch_is_clear(float value, float clearance) {
    return isomarch_is_finite(value) && abs(value - isomarch_level) > clearance;
}

// `steps` part the places of the two values.
void isomarch_check_slope(float one, float other, vec3 steps) {
    float change = abs(one - other);
    float span = length(mat3(isomarch_to_world) * steps);
    float rounding = isomarch_rounding + 1e-5 * abs(one);
    if (isomarch_is_finite(change) && span > 0.0 && change - rounding > isomarch_lipschitz * span &&
        floatBitsToUint(change / span) > isomarch_steepest)
        atomicMax(isomarch_steepest, floatBitsToUint(change / span));
}
