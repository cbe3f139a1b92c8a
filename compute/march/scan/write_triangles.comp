#version 450
// Writes a brick's triangles. Each word lists its own in shared memory, and then each triangle gets
// an invocation, so that none waits for a fuller neighbour.
#include "compute/march/common/layout.glsl"

// One invocation for each word of the table, in whole subgroups.
layout(local_size_x = 320) in;

#include "compute/march/common/store.glsl"
#include "compute/march/scan/edge_table.glsl"

// Triangles are listed a window at a time. A larger one would take the group past 16 KiB, and
// NVIDIA's graphics queue would then run three groups on a processor rather than four.
const uint window = 1536u;
// A word that starts in the window is listed whole.
shared uint list[window + uint(word_length) * max_triangles_per_cell];
shared uint listed_count;

// An entry is a cell's address, and then its triangle in this many bits. It is stored less its own
// place in the list, so that all of a cell's entries are the same.
const uint triangle_bits = 11u;

// The group waits for its fullest word. Taking several cells a round overlaps their look-ups.
const int cells_per_round = 3;

// Returns where the word's entries end.
uint list_triangles(CellRow row, ivec3 start, uint cells, uint next) {
    while (cells != 0u) {
        uint entries[cells_per_round], counts[cells_per_round];
        for (int cell = 0; cell < cells_per_round; ++cell) {
            int y = findLSB(cells) & word_length - 1;
            uint corners = cell == 0 || cells != 0u ? inside_corners(row, y) : 0u;
            entries[cell] =
                cell_address(start, y) << triangle_bits | max_triangles_per_cell * corners;
            counts[cell] = triangle_counts[corners];
            cells &= cells - 1u;
        }
        for (int cell = 0; cell < cells_per_round; ++cell) {
            for (uint triangle = 0u; triangle < max_triangles_per_cell; ++triangle)
                if (triangle < counts[cell])
                    list[next + triangle] = entries[cell] - next;
            next += counts[cell];
        }
    }
    return next;
}

void write_triangle(uint slot, uint entry) {
    uvec3 corners = welded_triangle(entry >> triangle_bits, entry & low_bits(int(triangle_bits)));
    for (uint corner = 0u; corner < 3u; ++corner)
        store_index(3u * slot + corner, corners[corner]);
}

void main() {
    Brick brick;
    if (!take_listed_brick(brick))
        return;
    uint first = boxes[brick.box].first.y + bricks[brick.index].first.y;
    uint count = bricks[brick.index].count.y;
    if (!reaches_range(uvec2(0, first), uvec2(0, count)))
        return;

    ivec3 start = table_word_start(gl_LocalInvocationIndex);
    CellRow row = load_cell_row(brick, start);
    uint word_first = halves(word_firsts[word_index(brick, start)]).y;
    uint cells = gl_LocalInvocationIndex < words_per_brick ? cut_cells(row, brick, start) : 0u;
    if (gl_LocalInvocationIndex < table_words)
        enter_word(brick, start, row);

    for (uint begin = 0u; begin < count;) {
        if (cells != 0u && word_first - begin < window) {
            uint end = list_triangles(row, start, cells, word_first - begin);
            if (end >= window)
                listed_count = end;
        }
        barrier();
        // The limits matter only if a host's samples changed under the count: the loop still ends.
        uint listed = min(clamp(listed_count, window, uint(list.length())), count - begin);
        for (uint place = first_own_item(); place < listed; place += items_per_round())
            write_triangle(first + begin + place, list[place] + place);
        begin += listed;
        if (begin < count)
            barrier();
    }
}
