#include "compute/march/common/layout.glsl"

layout(std430) restrict buffer Tallies {
    Tally tallies[];
};

// Adds vertices and triangles to a box's tally, and returns what was there before.
uvec2 add_to_tally(uint box, uvec2 amount) {
    uvec2 before = uvec2(atomicAdd(tallies[box].vertices, amount.x),
                         atomicAdd(tallies[box].triangles, amount.y));
    if (any(lessThan(before + amount, before)))
        atomicOr(tallies[box].wrapped, 1u);
    return before;
}

uvec2 read_tally(uint box) {
    Tally tally = tallies[box];
    return tally.wrapped != 0u ? uvec2(~0u) : uvec2(tally.vertices, tally.triangles);
}

// Also leaves it at zero, for the next extraction.
uvec2 take_tally(uint box) {
    uvec2 counts = read_tally(box);
    tallies[box] = Tally(0u, 0u, 0u);
    return counts;
}
