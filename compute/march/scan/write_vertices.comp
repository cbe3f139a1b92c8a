#version 450
// Writes a brick's vertices. Each word lists its own in shared memory, and then each vertex gets an
// invocation, so that none waits for a fuller neighbour.
#include "compute/march/common/layout.glsl"

layout(local_size_x = words_per_brick) in;

#include "compute/march/common/store.glsl"
#include "compute/march/common/vertex.glsl"
#include "compute/march/scan/brick_list.glsl"
#include "compute/march/scan/sign_words.glsl"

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
    uint first = box.first.x + bricks[brick.index].first.x;
    uint count = bricks[brick.index].count.x;
    if (!reaches_range(uvec2(first, 0), uvec2(count, 0)))
        return;
    ivec3 start = word_start(gl_LocalInvocationIndex);

    for (uint begin = 0u;; begin += window) {
        // Read anew for each window, since holding them would take registers from the vertices.
        uvec3 edges = owned_edges(load_cell_row(brick, start), brick, start);
        uint first_x = halves(word_firsts[word_index(brick, start)]).x - begin;
        uint first_z = first_x + count_bits(edges.x);
        list_vertices(start, 0u, edges.x, first_x);
        list_vertices(start, 2u, edges.z, first_z);
        list_vertices(start, 1u, edges.y, first_z + count_bits(edges.z));
        barrier();

        uint end = min(begin + window, count);
        for (uint vertex = begin + first_own_item(); vertex < end; vertex += items_per_round()) {
            uint entry = list[margin + vertex - begin];
            ivec3 p = box.origin + brick.origin + unpack_place(entry >> 2);
            store_vertex(first + vertex, place_vertex(p, entry & 3u, box.zero));
        }
        if (end == count)
            break;
        barrier();
    }
}
