#version 450
// Writes a brick's vertices. Each word lists its own in shared memory, and then each vertex gets an
// invocation, so that none waits for a fuller neighbour.
#include "compute/march/common/store.glsl"
#include "compute/march/common/vertex.glsl"
#include "compute/march/scan/sign_words.glsl"
#include "compute/march/scan/word_firsts.glsl"

layout(local_size_x = words_per_brick) in;

// Vertices are listed a window at a time, which keeps the group under 8 KiB of shared memory.
const uint window = 1792u;
// A word that straddles an end of the window is listed whole, into these margins.
const uint margin = uint(word_length);
shared uint list[margin + window + margin];

// `first` is relative to the window, so it wraps around if the edges lie before it.
void list_vertices(ivec3 start, uint axis, uint edges, uint first) {
    uint next = margin + first;
    if (next < margin + window)
        for (; edges != 0u; edges &= edges - 1u)
            list[next++] = pack_place(start + ivec3(0, findLSB(edges), 0)) << 2 | axis;
}

void main() {
    Brick brick;
    if (!take_listed_brick(brick))
        return;
    Box box = boxes[brick.box];
    uint first = box.first.x + brick_ranges[brick.index].x;
    uint count = brick_ranges[brick.index].z;
    if (!reaches_range(uvec2(first, 0), uvec2(count, 0)))
        return;
    ivec3 start = word_start(gl_LocalInvocationIndex);

    for (uint begin = 0u; begin < count; begin += window) {
        // Read anew for each window, since holding them would take registers from the vertices.
        uvec3 edges = owned_edges(load_cell_row(brick, start), brick, start);
        uvec3 firsts = first_vertices(brick, start, edges) - begin;
        list_vertices(start, 0u, edges.x, firsts.x);
        list_vertices(start, 1u, edges.y, firsts.y);
        list_vertices(start, 2u, edges.z, firsts.z);
        barrier();

        uint end = min(begin + window, count);
        for (uint vertex = begin + gl_LocalInvocationIndex; vertex < end;
             vertex += gl_WorkGroupSize.x) {
            uint entry = list[margin + vertex - begin];
            ivec3 p = box.origin + brick.origin + unpack_place(entry >> 2);
            store_vertex(first + vertex, place_vertex(p, entry & 3u, box.zero));
        }
        if (end < count)
            barrier();
    }
}
