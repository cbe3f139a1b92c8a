#version 450
// The only pass that reads the whole field. It stores the signs, and counts each brick's vertices
// and triangles from them while other groups wait for memory.
#include "compute/march/common/layout.glsl"

layout(local_size_x = words_per_brick) in;

#define SIGNS_ACCESS
#ifdef SINGLE_RUN
#define COUNTS_ACCESS coherent
#else
#define COUNTS_ACCESS
#endif
#include "compute/march/scan/brick_list.glsl"
#include "compute/march/scan/count_word.glsl"
#include "compute/march/scan/near_words.glsl"
#include "compute/march/scan/sign_words.glsl"
#include "compute/parallel/group_scan.glsl"

shared bool brick_is_cut;

// The sums of two counts that may each be too large for half a uint.
uvec2 wide_exclusive_sum(uvec2 counts, out uvec2 totals) {
    uint vertices = group_exclusive_sum(counts.x, totals.x);
    barrier();
    return uvec2(vertices, group_exclusive_sum(counts.y, totals.y));
}

uvec2 count_brick(Brick brick) {
    if (gl_LocalInvocationIndex == 0u)
        brick_is_cut = false;
    sample_near_words(brick);
    barrier();

    ivec3 start = word_start(gl_LocalInvocationIndex);
    CellRow row = near_row(brick, start);
    if (all(lessThan(brick.origin + start, job.box_size)))
        signs[word_index(brick, start)] = row.lower.x;
    uvec2 counts = mixed_cells(row) == 0u ? uvec2(0) : count_word(row, brick, start);
    if (counts != uvec2(0))
        brick_is_cut = true;
    barrier();

    uvec2 totals = uvec2(0);
    if (brick_is_cut) {
#ifdef PER_CELL
        wide_exclusive_sum(counts, totals);
#else
        uint joined;
        word_firsts[word_index(brick, start)] = group_exclusive_sum(join_halves(counts), joined);
        totals = halves(joined);
#endif
    }
    return totals;
}

#ifdef SINGLE_RUN
#include "compute/march/scan/sum_single_run.glsl"
#else
#include "compute/march/common/tally.glsl"

layout(std430) restrict buffer RunTotals {
    uint run_totals[][2];
};
#endif

// The additions commute, and the order of the list only decides which work group writes which
// brick, so the mesh does not depend on the order of the atomics.
void publish(Brick brick, uvec2 totals) {
    bricks[brick.index].count = totals;
    if (totals == uvec2(0))
        return;
    uint slot = atomicAdd(schedule.bricks_found, 1u);
#ifndef SINGLE_RUN
    atomicAdd(run_totals[run_of(brick)][0], totals.x);
    atomicAdd(run_totals[run_of(brick)][1], totals.y);
    add_to_tally(brick.box, totals);
#endif
    bricks[slot].listed = as_listed(brick);
}

void main() {
    Brick brick = dispatched_brick();
    uvec2 totals = count_brick(brick);
    if (gl_LocalInvocationIndex == 0u)
        publish(brick, totals);
#ifdef SINGLE_RUN
    if (is_last_group())
        sum_and_commit();
#endif
}
