#version 450
// The only pass that reads the whole field. It keeps one bit of each sample: whether it is inside.
#include "compute/march/bricks.glsl"
#include "compute/march/samples.glsl"

layout(local_size_x = words_per_brick) in;

layout(std430) restrict writeonly buffer Signs {
    uint signs[];
};
layout(std430) restrict writeonly buffer RunTotals {
    uvec2 run_totals[];
};

uint sign_bit(ivec3 start, int y) {
    return is_inside(key_at(start + ivec3(0, y, 0))) ? 1u << y : 0u;
}

void main() {
    Brick brick = dispatched_brick();
    ivec3 in_box = brick.origin + word_start(gl_LocalInvocationIndex);
    ivec3 start = boxes[brick.box].origin + in_box;

    int first = max(-start.y, 0);
    int end = min(job.field_size.y - start.y, min(job.box_size.y - in_box.y, word_length));
    if (!is_in_field(start + ivec3(0, first, 0)) || any(greaterThanEqual(in_box, job.box_size)))
        end = 0;

    uint word = 0u;
    if (end - first == word_length) {
        // With constant bounds the loop unrolls, and all its fetches are under way at once.
        for (int y = 0; y < word_length; ++y)
            word |= sign_bit(start, y);
    } else {
        for (int y = first; y < end; ++y)
            word |= sign_bit(start, y);
    }
    signs[brick.index * words_per_brick + gl_LocalInvocationIndex] = word;

    if (gl_LocalInvocationIndex == 0u)
        run_totals[run_of(brick)] = uvec2(0);
}
