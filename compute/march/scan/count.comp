#version 450
// Counts each brick from the sign words, and adds it to its run and its box. The additions commute,
// so the mesh does not depend on their order.
#include "compute/march/common/tally.glsl"
#include "compute/march/scan/sign_words.glsl"

// Two words each: with one, too few loads are under way, and with more, too few groups fit.
layout(local_size_x = words_per_brick / 2u) in;

#include "compute/march/scan/count_brick.glsl"

layout(std430) restrict buffer RunTotals {
    uint run_totals[][2];
};

CellRow row_at(Brick brick, ivec3 start) {
    return load_cell_row(brick, start);
}

void main() {
    Brick brick = dispatched_brick();
    uvec2 totals = count_brick(brick);
    if (gl_LocalInvocationIndex != 0u)
        return;
    publish(brick, totals);
    if (totals != uvec2(0)) {
        atomicAdd(run_totals[run_of(brick)][0], totals.x);
        atomicAdd(run_totals[run_of(brick)][1], totals.y);
        add_to_tally(brick.box, totals);
    }
}
