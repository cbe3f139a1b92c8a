#version 450
// Signs, count and prefix sum in one dispatch, for a box of a single run, where dispatches are the
// cost. Whichever group ends last sums the bricks, so none waits for another.
#include "compute/march/common/commit.glsl"
#include "compute/march/scan/word_pairs.glsl"

layout(local_size_x = words_per_brick) in;

#include "compute/march/scan/count_brick.glsl"

layout(std430) restrict writeonly buffer Signs {
    uint signs[];
};

// The brick's words and those just beyond it. In y is the start of the next word along y.
const int near_width = brick_width + 2;
const int near_depth = brick_depth + 1;
shared uvec2 near_words[near_depth][near_width];
shared bool is_last;

void sample_near_words(Brick brick) {
    int pair = int(gl_LocalInvocationIndex);
    ivec3 start = ivec3(pair % (near_width / 2) * 2, 0, pair / (near_width / 2));
    if (start.z < near_depth) {
        ivec3 next = start + ivec3(0, word_length, 0);
        uvec2 here = inside_bits(brick, start, word_length) & present_bits(brick, start);
        uvec2 after = inside_bits(brick, next, 2) & present_bits(brick, next);
        near_words[start.z][start.x] = uvec2(here.x, after.x);
        near_words[start.z][start.x + 1] = uvec2(here.y, after.y);
    }
    barrier();
}

CellRow row_at(Brick brick, ivec3 start) {
    uvec4 front = uvec4(near_words[start.z][start.x], near_words[start.z][start.x + 1]);
    uvec4 back = uvec4(near_words[start.z + 1][start.x], near_words[start.z + 1][start.x + 1]);
    return cell_row(uvec4(front.xz, back.xz), uvec4(front.yw, back.yw));
}

void sum_and_commit() {
    uint brick = gl_LocalInvocationIndex;
    uvec2 counts = brick < job.bricks_per_box ? brick_ranges[brick].zw : uvec2(0);
    DrawCommand draw = draws[boxes[0].draw];
    uint bricks_found = schedule.bricks_found;
    uvec2 needed;
    uint first_vertex = group_exclusive_sum(counts.x, needed.x);
    barrier();
    uint first_triangle = group_exclusive_sum(counts.y, needed.y);
    if (brick < job.bricks_per_box)
        brick_ranges[brick].xy = uvec2(first_vertex, first_triangle);
    if (brick == 0u) {
        settle(0u, needed, draw, has_room(0u, needed), boxes[0].first);
        schedule = schedule_for(has_room(0u, needed) ? bricks_found : 0u);
    }
}

void main() {
    Brick brick = dispatched_brick();
    sample_near_words(brick);
    ivec3 start = word_start(gl_LocalInvocationIndex);
    signs[word_index(brick, start)] = near_words[start.z][start.x].x;
    uvec2 totals = count_brick(brick);
    if (gl_LocalInvocationIndex == 0u) {
        publish(brick, totals);
        memoryBarrierBuffer();
        is_last = atomicAdd(schedule.bricks_done, 1u) == job.bricks_per_box - 1u;
        memoryBarrierBuffer();
    }
    barrier();
    if (is_last)
        sum_and_commit();
}
