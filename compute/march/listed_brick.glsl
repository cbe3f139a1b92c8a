// What the write passes know of their brick, and how an output finds the word that it comes from.
#include "compute/march/bits.glsl"
#include "compute/march/bricks.glsl"

// For each word: the crossed edges that it owns along x, y and z, and in w how many vertices (low
// half) and cut cells (high half) the brick's earlier words have.
layout(std430) restrict readonly buffer Words {
    uvec4 words[];
};
// For each brick: its first vertex and triangle within the box's mesh, then how many it has.
layout(std430) restrict readonly buffer BrickRanges {
    uvec4 brick_ranges[];
};
layout(std430) restrict readonly buffer Listing {
    Schedule schedule;
    uvec4 listed_bricks[];
};

// False for the few groups that only round the dispatch up to a rectangle.
bool take_listed_brick(out Brick brick, out uint cell_count) {
    uint slot = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (slot >= schedule.brick_count)
        return false;
    uvec4 entry = listed_bricks[slot];
    brick = Brick(entry.x, entry.w, ivec3(halves(entry.y), halves(entry.z).x));
    cell_count = halves(entry.z).y;
    return true;
}

uint first_vertex_of(uvec4 word) {
    return halves(word.w).x;
}

uint first_cell_of(uvec4 word) {
    return halves(word.w).y;
}

shared uint word_firsts[words_per_brick];

// The last word whose first output is not after `item`. A search takes every invocation equally
// long, where a loop over each word's outputs would keep them all waiting for the fullest word.
uint find_word(uint item) {
    uint word = 0u;
    for (uint reach = words_per_brick / 2u; reach > 0u; reach /= 2u)
        if (word_firsts[word + reach] <= item)
            word += reach;
    return word;
}
