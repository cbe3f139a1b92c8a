#version 450
// Writes a brick's vertices, one invocation for each. Within a word they go by axis, then by y.
#include "compute/march/bits.glsl"
#include "compute/march/listed_brick.glsl"
#include "compute/march/vertex.glsl"

layout(local_size_x = words_per_brick) in;

shared uvec3 word_edges[words_per_brick];

void main() {
    Brick brick;
    uint cell_count;
    if (!take_listed_brick(brick, cell_count))
        return;
    uint self = gl_LocalInvocationIndex;
    uvec4 own_word = words[brick.index * words_per_brick + self];
    uvec4 range = brick_ranges[brick.index];
    Box box = boxes[brick.box];
    word_edges[self] = own_word.xyz;
    word_firsts[self] = first_vertex_of(own_word);
    barrier();

    for (uint vertex = self; vertex < range.z; vertex += gl_WorkGroupSize.x) {
        uint word = find_word(vertex);
        uint rank = vertex - word_firsts[word];
        uvec3 edges = word_edges[word];
        uint axis = 0u;
        for (int skipped = 0; skipped < 2; ++skipped)
            if (rank >= count_bits(edges.x)) {
                rank -= count_bits(edges.x);
                edges = edges.yzx;
                ++axis;
            }
        ivec3 place = word_start(word) + ivec3(0, select_bit(edges.x, rank), 0);
        store_vertex(box.first.x + range.x + vertex,
                     place_vertex(box.origin + brick.origin + place, axis, box.zero));
    }
}
