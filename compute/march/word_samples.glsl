// The samples behind a word, for the passes that sweep the field with one invocation per word.
#include "compute/march/bits.glsl"
#include "compute/march/bricks.glsl"
#include "compute/march/samples.glsl"

const int blocks_per_word = word_length / block_edge;

// Which of the word's samples are in both the box and the field. All others count as outside.
uint present_bits(Brick brick, uint word, out ivec3 start) {
    ivec3 in_box = brick.origin + word_start(word);
    start = boxes[brick.box].origin + in_box;
    ivec3 room = min(job.box_size - in_box, job.field_size - start);
    bool has_column =
        all(greaterThan(room.xz, ivec2(0))) && all(greaterThanEqual(start.xz, ivec2(0)));
    return has_column ? low_bits(room.y) & ~low_bits(-start.y) : 0u;
}

// An absent sample repeats one in the field, which spares a branch for each.
int key_in_word(ivec3 start, int y) {
    return key_at(ivec3(start.x, clamp(start.y + y, 0, job.field_size.y - 1), start.z));
}

uint block_bits(int block) {
    return low_bits(block_edge) << block * block_edge;
}

// Where a block of the word is among those of its brick.
uint block_in_brick(uint word, int block) {
    return uint(word_start(word).x / block_edge * blocks_per_word + block);
}
