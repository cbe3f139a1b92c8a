// What the count pass finds out about bricks, and the write passes go by.
#include "compute/march/common/bits.glsl"
#include "compute/march/scan/bricks.glsl"

// The passes that write there define this.
#ifndef COUNTS_ACCESS
#define COUNTS_ACCESS readonly
#endif

layout(std430) restrict COUNTS_ACCESS buffer Bricks {
    Schedule schedule;       // Of the write passes.
    Schedule count_schedule; // If the bricks are sifted.
    BrickEntry bricks[];
};
// How many vertices (low half) and triangles (high half) the earlier words of the brick have. A
// word's vertices are in the order x, z, y.
layout(std430) restrict COUNTS_ACCESS buffer WordFirsts {
    uint word_firsts[];
};

uvec4 as_listed(Brick brick) {
    return uvec4(brick.index, join_halves(uvec2(brick.origin.xy)), brick.origin.z, brick.box);
}

uint scheduled_slot() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// These two are false for the groups beyond the end of their list.
bool take_sifted_brick(out Brick brick) {
    take_brick(bricks[min(scheduled_slot(), job.bricks_per_box - 1u)].sifted, brick);
    return scheduled_slot() < count_schedule.brick_count;
}

bool take_listed_brick(out Brick brick) {
    uint slot = scheduled_slot();
    uvec4 listed = bricks[min(slot, job.box_count * job.bricks_per_box - 1u)].listed;
    brick = Brick(listed.x, listed.w, ivec3(halves(listed.y), listed.z));
    // The box's top bit is zero. Asking for it keeps the compiler from putting one load after the
    // other.
    return slot + (brick.box >> 31) < schedule.brick_count;
}

// Where bricks are few, several work groups along z share each one's output.
uint first_own_item() {
    return gl_WorkGroupID.z * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
}

uint items_per_round() {
    return gl_NumWorkGroups.z * gl_WorkGroupSize.x;
}
