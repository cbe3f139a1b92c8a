#version 450
// The only pass that reads the whole field. It stores the signs, and counts each brick's vertices
// and triangles from them while other groups wait for memory.
#include "compute/march/common/layout.glsl"

// Only 153 invocations fetch. Where there is little to fetch, it pays to leave out the others, so
// that more groups run at once.
#if !defined(SINGLE_RUN) && (defined(SKIP_BY_RANGE) || !defined(FLOAT_BITS))
layout(local_size_x = 160) in;
const uint words_each = 2u;
#else
layout(local_size_x = words_per_brick) in;
const uint words_each = 1u;
#endif

#define SIGNS_ACCESS
#ifdef SINGLE_RUN
#define COUNTS_ACCESS coherent
#else
#define COUNTS_ACCESS
#endif
#include "compute/march/scan/brick_list.glsl"
#include "compute/march/scan/count_word.glsl"
#include "compute/march/scan/near_words.glsl"
#include "compute/parallel/group_scan.glsl"

// The sums of two counts that may each be too large for half a uint.
uvec2 wide_exclusive_sum(uvec2 counts, out uvec2 totals) {
    uint vertices = group_exclusive_sum(counts.x, totals.x);
    barrier();
    return uvec2(vertices, group_exclusive_sum(counts.y, totals.y));
}

ivec3 own_word_start(uint word) {
    return word_start(gl_LocalInvocationIndex * words_each + word);
}

uvec2 count_brick(Brick brick) {
    bool has_words = gl_LocalInvocationIndex < words_per_brick / words_each;
    uvec2 counts = uvec2(0);
    uint firsts[words_each];
    for (uint word = 0u; word < words_each; ++word) {
        firsts[word] = join_halves(counts);
        if (has_words)
            counts +=
                count_word(near_row(brick, own_word_start(word)), brick, own_word_start(word));
    }
#ifdef PER_CELL
    uvec2 totals;
    wide_exclusive_sum(counts, totals);
    return totals;
#else
    uint totals;
    uint before = group_exclusive_sum(join_halves(counts), totals);
    for (uint word = 0u; word < words_each; ++word)
        if (has_words)
            word_firsts[word_index(brick, own_word_start(word))] = before + firsts[word];
    return halves(totals);
#endif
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
    Brick brick;
#ifdef SIFTED
    if (!take_sifted_brick(brick))
#else
    if (!take_brick(gl_WorkGroupID, brick))
#endif
        return;
    uvec2 totals = sample_near_words(brick) ? count_brick(brick) : uvec2(0);
    if (gl_LocalInvocationIndex == 0u)
        publish(brick, totals);
#ifdef SINGLE_RUN
    if (is_last_group())
        sum_and_commit();
#endif
}
