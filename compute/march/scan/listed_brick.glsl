// What a write pass knows of its brick.
#include "compute/march/common/bits.glsl"
#include "compute/march/scan/bricks.glsl"

// For each brick: its first vertex and triangle within the box's mesh, then how many it has.
layout(std430) restrict readonly buffer BrickRanges {
    uvec4 brick_ranges[];
};
layout(std430) restrict readonly buffer Listing {
    Schedule schedule;
    uvec4 listed_bricks[];
};

// False for the groups beyond the end of the list.
bool take_listed_brick(out Brick brick) {
    uint slot = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    // Loaded before it is known to be needed, so that the two loads overlap.
    uvec4 entry = listed_bricks[min(slot, job.box_count * job.bricks_per_box - 1u)];
    brick = Brick(entry.x, entry.w, ivec3(halves(entry.y), entry.z));
    return slot < schedule.brick_count;
}
