#version 450
// Finds the least and greatest key of each block, so that later levels can skip most of the field.
#include "compute/march/scan/word_pairs.glsl"

layout(local_size_x = pairs_per_brick) in;

layout(std430) restrict writeonly buffer KeyRanges {
    ivec2 key_ranges[];
};

const ivec2 empty_range = ivec2(0x7fffffff, -0x7fffffff - 1);

shared int least[blocks_per_brick];
shared int greatest[blocks_per_brick];

void main() {
    uint self = gl_LocalInvocationIndex;
    if (self < blocks_per_brick) {
        least[self] = empty_range.x;
        greatest[self] = empty_range.y;
    }
    barrier();

    Brick brick = dispatched_brick();
    ivec3 start = word_start(2u * self);
    vec3 p = vec3(place_in_field(brick, start));
    for (int block = 0; block < blocks_per_word; ++block) {
        ivec4 low = empty_range.xxxx;
        ivec4 high = empty_range.yyyy;
        for (int y = 0; y < block_edge; y += 2) {
            ivec4 keys = keys_of_square(p + vec3(0, block * block_edge + y, 0));
            low = min(low, keys);
            high = max(high, keys);
        }
        atomicMin(least[block_in_brick(start, block)], min(min(low.x, low.y), min(low.z, low.w)));
        atomicMax(greatest[block_in_brick(start, block)],
                  max(max(high.x, high.y), max(high.z, high.w)));
    }
    barrier();

    if (self < blocks_per_brick)
        key_ranges[brick.index * blocks_per_brick + self] = ivec2(least[self], greatest[self]);
}
