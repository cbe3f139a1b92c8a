#version 450
// The only pass that reads the whole field. It keeps one bit of each sample: whether it is inside.
#include "compute/march/word_samples.glsl"

layout(local_size_x = words_per_brick) in;

layout(std430) restrict writeonly buffer Signs {
    uint signs[];
};
layout(std430) restrict writeonly buffer RunTotals {
    uvec2 run_totals[];
};
#ifdef SKIP_BY_RANGE
layout(std430) restrict readonly buffer KeyRanges {
    ivec2 key_ranges[];
};
#endif

void main() {
    Brick brick = dispatched_brick();
    uint word = gl_LocalInvocationIndex;
    ivec3 start;
    uint present = present_bits(brick, word, start);
    uint unknown = present;
    uint inside = 0u;

#ifdef SKIP_BY_RANGE
    for (int block = 0; block < blocks_per_word; ++block) {
        ivec2 range = key_ranges[brick.index * blocks_per_brick + block_in_brick(word, block)];
        bool all_inside = is_inside(range.x) && is_inside(range.y);
        if (all_inside)
            inside |= block_bits(block);
        if (all_inside || range.y < job.first_inside || range.x > job.last_inside)
            unknown &= ~block_bits(block);
    }
#endif

    if (unknown == ~0u) {
        // Without a branch in it, the loop has all its fetches under way at once.
        for (int y = 0; y < word_length; ++y)
            inside |= is_inside(key_at(start + ivec3(0, y, 0))) ? 1u << y : 0u;
    } else {
        for (int block = 0; block < blocks_per_word; ++block)
            if ((unknown & block_bits(block)) != 0u)
                for (int i = 0; i < block_edge; ++i) {
                    int y = block * block_edge + i;
                    inside |= is_inside(key_in_word(start, y)) ? 1u << y : 0u;
                }
    }
    signs[brick.index * words_per_brick + word] = inside & present;

    if (word == 0u)
        run_totals[run_of(brick)] = uvec2(0);
}
