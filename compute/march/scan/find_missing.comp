#version 450
// Fills a plane of words with whether each sample is NaN.
#define FIND_MISSING
#include "compute/march/scan/bricks.glsl"
#include "compute/march/scan/word_pairs.glsl"

layout(local_size_x = words_per_brick / 2u) in;

layout(std430) restrict writeonly buffer Signs {
    uvec2 word_pairs[];
};

void main() {
    Brick brick;
    if (!take_brick(gl_WorkGroupID, brick))
        return;
    ivec3 start = word_start(2u * gl_LocalInvocationIndex);
    ivec3 p = boxes[brick.box].origin + brick.origin + start;
    word_pairs[(missing_plane * job.words_per_plane + word_index(brick, start)) / 2u] =
        inside_bits(p, word_length) & present_bits(p, job.field_size);
}
