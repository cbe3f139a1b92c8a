// Counts the vertices and triangles of 32 cells at a time, mostly without the case table.
#include "compute/march/common/cases.glsl"
#include "compute/march/scan/cell_row.glsl"

uint sum_of_bits(uvec4 masks) {
    ivec4 counts = bitCount(masks);
    return uint(counts.x + counts.y + counts.z + counts.w);
}

// The vertices and triangles of a row's cells, with each cell counted by itself.
uvec2 count_cells(CellRow row, uint cells) {
    uvec4 along_x = uvec4(row.lower.xz ^ row.lower.yw, row.upper.xz ^ row.upper.yw) & cells;
    uvec4 along_z = uvec4(row.lower.xy ^ row.lower.zw, row.upper.xy ^ row.upper.zw) & cells;
    uvec4 along_y = (row.lower ^ row.upper) & cells;
    uint vertices = sum_of_bits(along_x) + sum_of_bits(along_y) + sum_of_bits(along_z);

    // A loop of n vertices has n - 2 triangles. A cell can hold a second loop only if a face is
    // crossed on all its edges, or two opposite corners are each cut off; only those ask the table.
    uvec4 lower_cut_off = along_x.xxyy & along_y & along_z.xyxy;
    uvec4 upper_cut_off = along_x.zzww & along_y & along_z.zwzw;
    uvec4 opposite = lower_cut_off & upper_cut_off.wzyx;
    // A face is crossed an even number of times, so three crossed edges tell.
    uvec2 x_faces = along_z.xy & along_z.zw & along_y.xy;
    uvec2 y_faces = along_x.xz & along_x.yw & along_z.xz;
    uvec2 z_faces = along_x.xy & along_x.zw & along_y.xz;
    uvec2 unusual = opposite.xy | opposite.zw | x_faces | y_faces | z_faces;

    uint triangles = vertices - 2u * count_bits(cells);
    for (uint left = unusual.x | unusual.y; left != 0u; left &= left - 1u) {
        uvec4 cell_case = look_up_case(inside_corners(row, findLSB(left)));
        triangles += triangle_count(cell_case) + 2u - count_bits(crossed_edges(cell_case));
    }
    return uvec2(vertices, triangles);
}

uvec2 count_word(CellRow row, Brick brick, ivec3 start) {
    uint cells = cut_cells(row, brick, start);
    uvec2 counts = cells == 0u ? uvec2(0) : count_cells(row, cells);
#ifndef PER_CELL
    counts.x = sum_of_bits(uvec4(owned_edges(row, brick, start), 0));
#endif
    return counts;
}
