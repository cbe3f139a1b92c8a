#version 450
// Turns the bricks' counts into the places of their output, one work group to a run of bricks. The
// count pass has added up each run, so no group waits for another. One more group commits.
#include "compute/march/common/commit.glsl"
#include "compute/march/common/tally.glsl"

layout(local_size_x = bricks_per_run) in;

#define COUNTS_ACCESS
#include "compute/march/scan/brick_list.glsl"
#define SCAN_TYPE uvec4
#include "compute/parallel/group_scan.glsl"

// Two buffers take turns, since neither can be cleared while groups still read it.
layout(std430) restrict readonly buffer RunTotals {
    uvec2 run_totals[];
};
layout(std430) restrict writeonly buffer NextRunTotals {
    uvec2 next_run_totals[];
};

shared bool all_have_room;

void commit_all_or_none() {
    uint self = gl_LocalInvocationIndex;
    if (self == 0u)
        all_have_room = true;
    barrier();
    for (uint box = self; box < job.box_count; box += gl_WorkGroupSize.x)
        if (!has_room(box, read_tally(box)))
            all_have_room = false;
    barrier();
    for (uint box = self; box < job.box_count; box += gl_WorkGroupSize.x)
        settle(box, take_tally(box), draws[boxes[box].draw], all_have_room, boxes[box].first);

    if (self == 0u)
        schedule = schedule_for(all_have_room, schedule.bricks_found);
}

void sum_run(uint box, uint run) {
    uint self = gl_LocalInvocationIndex;
    uvec2 earlier_runs = uvec2(0);
    for (uint earlier = self; earlier < run; earlier += gl_WorkGroupSize.x)
        earlier_runs += run_totals[box * job.runs_per_box + earlier];

    uint in_box = run * bricks_per_run + self;
    uint brick = box * job.bricks_per_box + in_box;
    uvec2 counts = in_box < job.bricks_per_box ? bricks[brick].count : uvec2(0);
    uvec4 totals;
    uvec2 in_run = group_exclusive_sum(uvec4(counts, earlier_runs), totals).xy;
    if (in_box < job.bricks_per_box)
        bricks[brick].first = totals.zw + in_run;
}

void clear_next_run_totals() {
    for (uint run = gl_GlobalInvocationID.x; run < uint(next_run_totals.length());
         run += gl_NumWorkGroups.x * gl_WorkGroupSize.x)
        next_run_totals[run] = uvec2(0);
}

void main() {
    if (gl_WorkGroupID.y < job.box_count) {
        sum_run(gl_WorkGroupID.y, gl_WorkGroupID.x);
        return;
    }
    clear_next_run_totals();
    if (gl_WorkGroupID.x == 0u)
        commit_all_or_none();
}
