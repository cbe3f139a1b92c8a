// Reads a brick's samples and those just beyond it, and keeps one bit of each: whether it is
// inside.
#include "compute/march/scan/sign_words.glsl"
#include "compute/march/scan/word_pairs.glsl"

// They start at an even x of the field, so that no pair straddles two blocks.
const int near_width = brick_width + 2;
const int near_depth = brick_depth + 1;
// In y is the first bit of the next word along y.
shared uvec2 near_words[near_depth][near_width];
shared bool has_inside, has_outside;

#ifdef SKIP_BY_RANGE
#include "compute/march/scan/skip_by_range.glsl"
#else
// Two words, and then the start of the next two.
uvec4 sample_pair(ivec3 p) {
    return uvec4(inside_bits(p, word_length), inside_bits(p + ivec3(0, word_length, 0), 2));
}
#endif

// The job has the first box's too, which spares a wait before the first fetch.
ivec3 box_origin(Brick brick) {
    return brick.box == 0u ? job.first_origin : boxes[brick.box].origin;
}

// Where the near words start, relative to the brick.
int first_near_x(ivec3 origin) {
    return -(origin.x & 1);
}

void store_sign_word(Brick brick, ivec3 start, uint word) {
    if (uint(start.x) < uint(brick_width) && start.z < brick_depth)
        signs[word_index(brick, start)] = word;
}

void take_pair(Brick brick, int near_x, int z) {
    ivec3 origin = box_origin(brick);
    ivec3 start = ivec3(first_near_x(origin) + near_x, 0, z);
    ivec3 p = origin + brick.origin + start;
    ivec3 end = min(origin + job.box_size, job.field_size);
    uvec4 bits = uvec4(present_bits(p, end), present_bits(p + ivec3(0, word_length, 0), end) & 1u);
    if (bits != uvec4(0))
        bits &= sample_pair(p);

    near_words[z][near_x] = bits.xz;
    near_words[z][near_x + 1] = bits.yw;
    if (all(lessThan(brick.origin + start, job.box_size))) {
        store_sign_word(brick, start, bits.x);
        store_sign_word(brick, start + ivec3(1, 0, 0), bits.y);
    }
    if (bits != uvec4(0))
        has_inside = true;
    if (bits != uvec4(~0u, ~0u, 1u, 1u))
        has_outside = true;
}

// Also stores the brick's own words. False if all are on one side, so that it has no output.
bool sample_near_words(Brick brick) {
    int pair = int(gl_LocalInvocationIndex);
    if (pair == 0)
        has_inside = has_outside = false;
    barrier();
    // Whole rows of the brick come first, so that a subgroup's fetches lie together.
    const int pairs_per_row = brick_width / 2;
    const int in_rows = pairs_per_row * near_depth;
    ivec2 place = pair < in_rows ? ivec2(pair % pairs_per_row * 2, pair / pairs_per_row)
                                 : ivec2(brick_width, pair - in_rows);
    if (place.y < near_depth)
        take_pair(brick, place.x, place.y);
    barrier();
    return has_inside && has_outside;
}

CellRow near_row(Brick brick, ivec3 start) {
    int x = start.x - first_near_x(box_origin(brick));
    uvec4 front = uvec4(near_words[start.z][x], near_words[start.z][x + 1]);
    uvec4 back = uvec4(near_words[start.z + 1][x], near_words[start.z + 1][x + 1]);
    return cell_row(uvec4(front.xz, back.xz), uvec4(front.yw, back.yw));
}
