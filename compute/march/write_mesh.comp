#version 450
// The write pass of scan. Each word lists its output in shared memory, which is little work. Then
// each triangle and each vertex gets an invocation, so that none waits for a fuller neighbour.
#include "compute/march/edge_table.glsl"
#include "compute/march/indices.glsl"
#include "compute/march/vertex.glsl"

layout(local_size_x = words_per_brick) in;

// The list is a ring, and is filled a window at a time. A cell is listed whole, so its last
// triangles may lie beyond the window, where the ring has room to keep them for the next one.
#ifndef RING
#define RING 1024u
#endif
const uint ring_size = RING;
const uint window = ring_size - 4u;
shared uint ring[ring_size];

void write_triangles(Brick brick, uint first_triangle, uint count) {
    uint self = gl_LocalInvocationIndex;
    ivec3 start = word_start(self);
    CellRow row = load_cell_row(brick, start);
    uint cells = cut_cells(row, brick, start);
    uint slot = halves(word_firsts[word_index(brick, start)]).y;
    fill_edge_table(brick);

    for (uint begin = 0u; begin < count; begin += window) {
        uint end = min(begin + window, count);
        for (; cells != 0u && slot < end; cells &= cells - 1u) {
            int y = findLSB(cells);
            uint corners = inside_corners(row, y);
            uvec4 cell_case = look_up_case(corners);
            uint address = table_address(start + ivec3(0, y, 0), 0u);
            for (uint triangle = 0u; triangle < max_triangles_per_cell; ++triangle)
                if (triangle == 0u || triangle < triangle_count(cell_case))
#ifdef LATE_CASE
                    ring[(slot + triangle) % ring_size] = (address << 12 | corners << 3) + triangle;
#else
                    ring[(slot + triangle) % ring_size] =
                        address << 12 | triangle_edges(cell_case, triangle);
#endif
            slot += triangle_count(cell_case);
        }
        barrier();
#ifndef NO_INDEX
        for (uint triangle = begin + self; triangle < end; triangle += gl_WorkGroupSize.x) {
            uint entry = ring[triangle % ring_size];
#ifdef LATE_CASE
            uvec4 c = look_up_case(entry >> 3 & 255u);
            uint edges = mix(mix(c.x, c.y, (entry & 2u) != 0u), c.z, (entry & 4u) != 0u) >>
                         12u * (entry & 1u);
#else
            uint edges = entry;
#endif
            for (uint corner = 0u; corner < 3u; ++corner)
                indices[3u * (first_triangle + triangle) + corner] =
                    vertex_on_edge(entry >> 12, corner_edge(edges, corner));
        }
#endif
        barrier();
    }
}

// Lists those vertices on one axis of this invocation's word that are in the window.
void list_vertices(uint axis, uint edges, uint slot, uint begin, uint end) {
    if (slot >= end + uint(word_length) || slot + uint(word_length) < begin)
        return;
    uint word_entry = pack_place(word_start(gl_LocalInvocationIndex)) << 2 | axis;
    for (; edges != 0u; edges &= edges - 1u, slot += axis == 0u ? ~0u : 1u)
        if (slot - begin < ring_size)
            ring[slot - begin] = word_entry | pack_place(ivec3(0, findLSB(edges), 0)) << 2;
}

void write_vertices(Brick brick, Box box, uint first_vertex, uint count) {
    uint self = gl_LocalInvocationIndex;
    ivec3 start = word_start(self);
    for (uint begin = 0u; begin < count; begin += ring_size) {
        uint end = min(begin + ring_size, count);
        uvec3 edges = owned_edges(load_cell_row(brick, start), brick, start);
        uint pivot = halves(word_firsts[word_index(brick, start)]).x;
        list_vertices(0u, edges.x, pivot - 1u, begin, end);
        list_vertices(1u, edges.y, pivot + count_bits(edges.z), begin, end);
        list_vertices(2u, edges.z, pivot, begin, end);
        barrier();
        for (uint vertex = begin + self; vertex < end; vertex += gl_WorkGroupSize.x) {
            uint entry = ring[vertex - begin];
            Vertex v = place_vertex(box.origin + brick.origin + unpack_place(entry >> 2),
                                    entry & 3u, box.zero);
#ifdef NO_VSTORE
            if (dot(v.position, v.normal) == -1e30)
#endif
                store_vertex(box.first.x + first_vertex + vertex, v);
        }
        if (end < count)
            barrier();
    }
}

void main() {
    Brick brick;
    if (!take_listed_brick(brick))
        return;
    Box box = boxes[brick.box];
    uvec4 range = brick_ranges[brick.index];
    // On a small grid, two groups share a brick.
#ifndef NO_TRI
    if (gl_WorkGroupID.z == 0u)
        write_triangles(brick, box.first.y + range.y, range.w);
#endif
#ifndef NO_VERT
    if (gl_WorkGroupID.z == gl_NumWorkGroups.z - 1u)
        write_vertices(brick, box, range.x, range.z);
#endif
}
