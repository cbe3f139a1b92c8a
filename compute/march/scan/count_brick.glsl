// Counts a brick's vertices and triangles, and lists the brick if it has any.
#include "compute/march/scan/count_word.glsl"
#include "compute/parallel/group_scan.glsl"

layout(std430) restrict writeonly buffer WordFirsts {
    uint word_firsts[]; // See word_firsts.glsl.
};
layout(std430) restrict coherent buffer BrickRanges {
    uvec4 brick_ranges[]; // The counts go into zw, and the prefix sum fills in xy.
};
layout(std430) restrict coherent buffer Listing {
    Schedule schedule;
    uvec4 listed_bricks[];
};

shared bool brick_is_cut;

// The shader that includes this says where signs come from.
CellRow row_at(Brick brick, ivec3 start);

const int words_each = int(words_per_brick / gl_WorkGroupSize.x);

// An invocation's words are neighbours in z, so that they share loads.
ivec3 own_word_start(int word) {
    return word_start(gl_LocalInvocationIndex) * ivec3(1, 0, words_each) + ivec3(0, 0, word);
}

// The vertices and triangles of this invocation's words, and how many come before each of them.
uvec2 count_own_words(Brick brick, out uint firsts[words_each]) {
    CellRow rows[words_each];
    uvec4 differs = uvec4(0);
    for (int word = 0; word < words_each; ++word) {
        rows[word] = row_at(brick, own_word_start(word));
        differs |= (rows[word].lower ^ rows[0].lower.x) | (rows[word].upper ^ rows[0].lower.x);
        firsts[word] = 0u;
    }
    uvec2 counts = uvec2(0);
    if (differs != uvec4(0))
        for (int word = 0; word < words_each; ++word) {
            firsts[word] = join_halves(counts);
            counts += count_word(rows[word], brick, own_word_start(word));
        }
    return counts;
}

// Returns the brick's totals.
uvec2 count_brick(Brick brick) {
    if (gl_LocalInvocationIndex == 0u)
        brick_is_cut = false;
    barrier();
    uint firsts[words_each];
    uvec2 counts = count_own_words(brick, firsts);
    if (counts != uvec2(0))
        brick_is_cut = true;
    barrier();

    uvec2 totals = uvec2(0);
    if (brick_is_cut) {
#ifdef PER_CELL
        // These vertices can be too many for half a uint.
        group_exclusive_sum(counts.x, totals.x);
        barrier();
        group_exclusive_sum(counts.y, totals.y);
#else
        uint joined_totals;
        uint before = group_exclusive_sum(join_halves(counts), joined_totals);
        for (int word = 0; word < words_each; ++word)
            word_firsts[word_index(brick, own_word_start(word))] = before + firsts[word];
        totals = halves(joined_totals);
#endif
    }
    return totals;
}

// The order of the list varies, but it only decides which work group writes which brick.
void publish(Brick brick, uvec2 totals) {
    brick_ranges[brick.index] = uvec4(0, 0, totals);
    if (totals != uvec2(0))
        listed_bricks[atomicAdd(schedule.bricks_found, 1u)] =
            uvec4(brick.index, join_halves(uvec2(brick.origin.xy)), brick.origin.z, brick.box);
}
