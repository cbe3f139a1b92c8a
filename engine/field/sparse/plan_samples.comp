#version 450
// Turns the number of listed blocks into the two indirect dispatches of sample.comp.
#include "engine/field/sparse/blocks.glsl"

layout(local_size_x = 1) in;

layout(std430) restrict writeonly buffer Plan {
    uvec3 cell_groups;
    uvec3 sample_groups;
};

// Into how many dispatches each is parted.
uniform uvec2 parts;

void main() {
    uint count = isomarch_blocks_found;
    isomarch_listed_count = count;
    isomarch_blocks_found = 0u;
    uvec2 blocks_per_round = parts * uvec2(isomarch_blocks_per_group, 1);
    uvec2 groups = (count + blocks_per_round - 1u) / blocks_per_round;
    cell_groups = uvec3(groups.x, 1, 1);
    sample_groups = uvec3(groups.y, 2, 1);
}
