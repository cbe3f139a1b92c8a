// For the passes that sweep the field. One fetch gives two columns of samples, so an invocation
// takes two words that are neighbours in x. `start` is their first sample, relative to the brick.
#include "compute/march/common/bits.glsl"
#include "compute/march/common/samples.glsl"
#include "compute/march/scan/bricks.glsl"

const uint pairs_per_brick = words_per_brick / 2u;
const int blocks_per_word = word_length / block_edge;

ivec4 keys_of_square(vec3 p) {
    ivec4 square = square_at(p);
    return ivec4(key_of(square.x), key_of(square.y), key_of(square.z), key_of(square.w));
}

ivec3 place_in_field(Brick brick, ivec3 start) {
    return boxes[brick.box].origin + brick.origin + start;
}

// Which samples are in the field. All others count as outside.
uvec2 present_bits(Brick brick, ivec3 start) {
    ivec3 p = place_in_field(brick, start);
    uint column = uint(p.z) < uint(job.field_size.z)
                      ? low_bits(job.field_size.y - p.y) & ~low_bits(-p.y)
                      : 0u;
    return mix(uvec2(0), uvec2(column), lessThan(uvec2(p.x, p.x + 1), uvec2(job.field_size.x)));
}

#ifdef FIND_MISSING
#define HAS_BIT is_missing
#else
#define HAS_BIT is_inside
#endif

// Which of the first `count` samples are inside. The loop has no branch, so that all its fetches
// are under way at once.
uvec2 inside_bits(Brick brick, ivec3 start, int count) {
    vec3 p = vec3(place_in_field(brick, start));
    uvec2 inside = uvec2(0);
    for (int y = 0; y < count; y += 2) {
        ivec4 keys = keys_of_square(p + vec3(0, y, 0));
        inside |= uvec2(HAS_BIT(keys.x), HAS_BIT(keys.y)) << y;
        inside |= uvec2(HAS_BIT(keys.z), HAS_BIT(keys.w)) << y + 1;
    }
    return inside;
}

// Where a block of the words is among those of their brick.
uint block_in_brick(ivec3 start, int block) {
    return uint(start.x / block_edge * blocks_per_word + block);
}
