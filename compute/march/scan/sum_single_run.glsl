// The prefix sum as a part of count.comp, for a box of a single run, where dispatches are the cost.
// Whichever group ends last sums the bricks, so none waits for another.
#include "compute/march/common/commit.glsl"

shared bool is_last;

bool is_last_group() {
    if (gl_LocalInvocationIndex == 0u) {
        memoryBarrierBuffer();
        is_last = atomicAdd(schedule.bricks_done, 1u) == job.bricks_per_box - 1u;
        memoryBarrierBuffer();
    }
    barrier();
    return is_last;
}

void sum_and_commit() {
    uint brick = gl_LocalInvocationIndex;
    uvec2 counts = brick < job.bricks_per_box ? bricks[brick].count : uvec2(0);
    DrawCommand draw = draws[boxes[0].draw];
    uint bricks_found = schedule.bricks_found;
    uvec2 needed;
    uvec2 first = wide_exclusive_sum(counts, needed);
    if (brick < job.bricks_per_box)
        bricks[brick].first = first;
    if (brick == 0u) {
        settle(0u, needed, draw, has_room(0u, needed), boxes[0].first);
        schedule = schedule_for(has_room(0u, needed), bricks_found);
    }
}
