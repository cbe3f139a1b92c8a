#version 450
// Writes a brick's triangles. Each word lists its own in shared memory, and then each triangle gets
// an invocation, so that none waits for a fuller neighbour.
#include "compute/march/common/layout.glsl"

// One invocation for each word and edge of the table, and some more, since it is shared memory that
// limits how many groups run at once.
layout(local_size_x = 384) in;

#include "compute/march/common/store.glsl"
#include "compute/march/scan/edge_table.glsl"

// Triangles are listed a window at a time. A larger one would take the group past 16 KiB, and
// NVIDIA's OpenGL would then run three groups on a processor rather than four.
const uint window = 1392u;
// A cell that straddles an end of the window is listed whole, into these margins.
const uint margin = max_triangles_per_cell - 1u;
shared uint list[margin + window + margin];

// Lists `cells`, whose first triangle is `next`, and leaves both at what reaches past the window.
void list_triangles(CellRow row, ivec3 start, inout uint cells, inout uint next, uint begin,
                    uint end) {
    while (cells != 0u && next < end) {
        int y = findLSB(cells);
        uint corners = inside_corners(row, y);
        uint count = triangle_count(look_up_case(corners));
        uint entry = address_of(start + ivec3(0, y, 0), 0u) << 11 | corners << 3;
        for (uint triangle = 0u; triangle < max_triangles_per_cell; ++triangle)
            if (triangle == 0u || triangle < count)
                list[margin + next - begin + triangle] = entry + triangle;
        if (next + count > end)
            break;
        next += count;
        cells &= cells - 1u;
    }
}

void write_triangle(uint slot, uint entry) {
    uint edges = look_up_triangle(entry & 0x7ffu);
    for (uint corner = 0u; corner < 3u; ++corner)
        store_index(3u * slot + corner, vertex_on_edge(entry >> 11, corner_edge(edges, corner)));
}

void main() {
    Brick brick;
    if (!take_listed_brick(brick))
        return;
    uint self = gl_LocalInvocationIndex;
    uint first = boxes[brick.box].first.y + brick_ranges[brick.index].y;
    uint count = brick_ranges[brick.index].w;
    if (!reaches_range(uvec2(0, first), uvec2(0, count)))
        return;

    ivec3 start = table_word_start(self);
    CellRow row = CellRow(uvec4(0), uvec4(0));
    uint next = 0u;
    if (self < table_words) {
        row = load_cell_row(brick, start);
        next = halves(word_firsts[word_index(brick, start)]).y;
        enter_word(brick, start, row);
    } else if (self - table_words < edges_per_cell) {
        enter_edge(self - table_words);
    }
    uint cells = self < words_per_brick ? cut_cells(row, brick, start) : 0u;

    for (uint begin = 0u; begin < count; begin += window) {
        uint end = min(begin + window, count);
        list_triangles(row, start, cells, next, begin, end);
        barrier();
        for (uint triangle = begin + self; triangle < end; triangle += gl_WorkGroupSize.x)
            write_triangle(first + triangle, list[margin + triangle - begin]);
        if (end < count)
            barrier();
    }
}
