#version 450
// Finds the cells that have no missing corner, and the edges that lie in one of those. The later
// passes take only these, so no vertex is left without a triangle.
#define SIGNS_ACCESS
#include "compute/march/scan/sign_words.glsl"

layout(local_size_x = words_per_brick) in;

uint whole_cells(Brick brick, ivec3 start) {
    if (any(lessThan(brick.origin + start, ivec3(0))))
        return 0u;
    CellRow missing = load_cell_row(missing_plane, brick, start);
    uvec4 any_missing = missing.lower | missing.upper;
    return ~(any_missing.x | any_missing.y | any_missing.z | any_missing.w) &
           bits_in_box(brick, start, ivec3(1));
}

// The samples of a word that are a corner of such a cell in the row that starts there.
uint ends_of_whole_cells(Brick brick, ivec3 start) {
    uint cells = whole_cells(brick, start);
    return cells | cells << 1 |
           whole_cells(brick, start - ivec3(0, word_length, 0)) >> word_length - 1;
}

void main() {
    const ivec3 x = ivec3(1, 0, 0);
    const ivec3 z = ivec3(0, 0, 1);
    Brick brick;
    if (!take_brick(gl_WorkGroupID, brick))
        return;
    ivec3 start = word_start(gl_LocalInvocationIndex);
    uint cells = whole_cells(brick, start);
    uint ends = ends_of_whole_cells(brick, start);
    uvec3 edges = uvec3(ends | ends_of_whole_cells(brick, start - z),
                        cells | whole_cells(brick, start - x) | whole_cells(brick, start - z) |
                            whole_cells(brick, start - x - z),
                        ends | ends_of_whole_cells(brick, start - x));

    uint word = word_index(brick, start);
    signs[kept_cells_plane * job.words_per_plane + word] = cells;
    for (uint axis = 0u; axis < 3u; ++axis)
        signs[(kept_edges_plane + axis) * job.words_per_plane + word] = edges[axis];
}
