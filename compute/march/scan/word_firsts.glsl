// Where a word's output starts within that of its brick.
#include "compute/march/scan/listed_brick.glsl"

// How many vertices (low half) and triangles (high half) the earlier words of the brick have.
layout(std430) restrict readonly buffer WordFirsts {
    uint word_firsts[];
};

// The first vertex on each axis; they are in the order x, z, y. For a word beyond the box, or one
// without crossed edges, this is arbitrary.
uvec3 first_vertices(Brick brick, ivec3 start, uvec3 edges) {
    uint first = halves(word_firsts[word_index(brick, start)]).x;
    uint after_x = first + count_bits(edges.x);
    return uvec3(first, after_x + count_bits(edges.z), after_x);
}
