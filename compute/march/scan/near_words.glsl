// Reads a brick's samples and those just beyond it, and keeps one bit of each: whether it is
// inside.
#include "compute/march/common/blocks.glsl"
#include "compute/march/scan/cell_row.glsl"
#include "compute/march/scan/word_pairs.glsl"

// They start at an even x of the field, so that no pair straddles two blocks.
const int near_width = brick_width + 2;
const int near_depth = brick_depth + 1;
// In y is the start of the next word along y.
shared uvec2 near_words[near_depth][near_width];

#ifdef SKIP_BY_RANGE
layout(std430) restrict readonly buffer KeyRanges {
    ivec2 key_ranges[];
};

// The first `count` bits from a block's start, fetched only if the level cuts the block.
uvec2 inside_bits_in_block(ivec3 p, int count) {
    ivec3 block = (p >> findLSB(block_edge)) - job.first_block;
    if (any(greaterThanEqual(uvec3(block), uvec3(job.block_counts))))
        return uvec2(0);
    ivec2 range = key_ranges[block_index(block, job.block_counts)];
    if (range.y < inside_keys.x || range.x > inside_keys.y)
        return uvec2(0);
    return is_inside(range.x) && is_inside(range.y) ? uvec2(low_bits(count))
                                                    : inside_bits(p, count);
}

// Two words, and then the start of the next two.
uvec4 sample_pair(ivec3 p) {
    int early = p.y & block_edge - 1;
    p.y -= early;
    uvec2 low = uvec2(0);
    for (int y = 0; y < word_length; y += block_edge)
        low |= inside_bits_in_block(p + ivec3(0, y, 0), block_edge) << y;
    p.y += word_length;
    uvec2 high = early < 2 ? inside_bits_in_block(p, 2) : inside_bits_in_block(p, block_edge);
    return uvec4(low >> early | high << 1 << word_length - 1 - early, high >> early);
}
#else
uvec4 sample_pair(ivec3 p) {
    return uvec4(inside_bits(p, word_length), inside_bits(p + ivec3(0, word_length, 0), 2));
}
#endif

void sample_near_words(Brick brick) {
    // Whole rows of the brick come first, so that a subgroup's fetches lie together.
    const int pairs_per_row = brick_width / 2;
    const int in_rows = pairs_per_row * near_depth;
    int pair = int(gl_LocalInvocationIndex);
    ivec3 start = pair < in_rows ? ivec3(pair % pairs_per_row * 2, 0, pair / pairs_per_row)
                                 : ivec3(brick_width, 0, pair - in_rows);
    if (start.z >= near_depth)
        return;

    ivec3 origin = boxes[brick.box].origin;
    ivec3 end = min(origin + job.box_size, job.field_size);
    ivec3 p = (origin & ivec3(~1, ~0, ~0)) + brick.origin + start;
    uvec4 bits = uvec4(present_bits(p, end), present_bits(p + ivec3(0, word_length, 0), end));
    if (bits != uvec4(0))
        bits &= sample_pair(p);
    near_words[start.z][start.x] = bits.xz;
    near_words[start.z][start.x + 1] = bits.yw;
}

// Needs a barrier after the sampling.
CellRow near_row(Brick brick, ivec3 start) {
    int x = start.x + (boxes[brick.box].origin.x & 1);
    uvec4 front = uvec4(near_words[start.z][x], near_words[start.z][x + 1]);
    uvec4 back = uvec4(near_words[start.z + 1][x], near_words[start.z + 1][x + 1]);
    return cell_row(uvec4(front.xz, back.xz), uvec4(front.yw, back.yw));
}
