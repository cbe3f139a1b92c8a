#version 450
// Finds the least and greatest key of each block, so that later levels can skip most of the field.
#include "compute/march/word_samples.glsl"

layout(local_size_x = words_per_brick) in;

layout(std430) restrict writeonly buffer KeyRanges {
    ivec2 key_ranges[];
};

const ivec2 empty_range = ivec2(0x7fffffff, -0x7fffffff - 1);

shared int least[blocks_per_brick];
shared int greatest[blocks_per_brick];

void main() {
    uint word = gl_LocalInvocationIndex;
    if (word < blocks_per_brick) {
        least[word] = empty_range.x;
        greatest[word] = empty_range.y;
    }
    barrier();

    Brick brick = dispatched_brick();
    ivec3 start;
    uint present = present_bits(brick, word, start);
    for (int block = 0; block < blocks_per_word; ++block) {
        if ((present & block_bits(block)) == 0u)
            continue;
        ivec2 range = empty_range;
        for (int y = 0; y < block_edge; ++y) {
            int key = key_in_word(start, block * block_edge + y);
            range = ivec2(min(range.x, key), max(range.y, key));
        }
        atomicMin(least[block_in_brick(word, block)], range.x);
        atomicMax(greatest[block_in_brick(word, block)], range.y);
    }
    barrier();

    if (word < blocks_per_brick)
        key_ranges[brick.index * blocks_per_brick + word] = ivec2(least[word], greatest[word]);
}
