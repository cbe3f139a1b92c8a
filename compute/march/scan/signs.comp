#version 450
// The only pass that reads the whole field. It keeps one bit of each sample: whether it is inside.
// With FIND_MISSING it fills another plane, with whether each is NaN.
#include "compute/march/scan/word_pairs.glsl"

layout(local_size_x = pairs_per_brick) in;

layout(std430) restrict writeonly buffer Signs {
    uvec2 sign_pairs[];
};
layout(std430) restrict writeonly buffer RunTotals {
    uvec2 run_totals[];
};

#ifdef SKIP_BY_RANGE
layout(std430) restrict readonly buffer KeyRanges {
    ivec2 key_ranges[];
};

uvec2 find_inside(Brick brick, ivec3 start) {
    uvec2 inside = uvec2(0);
    for (int block = 0; block < blocks_per_word; ++block) {
        ivec2 range = key_ranges[brick.index * blocks_per_brick + block_in_brick(start, block)];
        int y = block * block_edge;
        if (is_inside(range.x) && is_inside(range.y))
            inside |= low_bits(block_edge) << y;
        else if (range.y >= job.first_inside && range.x <= job.last_inside)
            inside |= inside_bits(brick, start + ivec3(0, y, 0), block_edge) << y;
    }
    return inside;
}
#else
uvec2 find_inside(Brick brick, ivec3 start) {
    return inside_bits(brick, start, word_length);
}
#endif

#ifdef FIND_MISSING
#define FIRST_WORD (missing_plane * job.words_per_plane)
#else
#define FIRST_WORD 0u
#endif

void main() {
    Brick brick = dispatched_brick();
    ivec3 start = word_start(2u * gl_LocalInvocationIndex);
    if (all(lessThan(brick.origin + start, job.box_size)))
        sign_pairs[(FIRST_WORD + word_index(brick, start)) / 2u] =
            find_inside(brick, start) & present_bits(brick, start);
    if (gl_LocalInvocationIndex == 0u)
        run_totals[run_of(brick)] = uvec2(0);
}
