// Counts a brick's vertices and triangles, 32 cells at a time, and lists the brick if it has any.
#include "compute/march/cases.glsl"
#include "compute/march/cell_row.glsl"
#include "compute/parallel/group_scan.glsl"

layout(std430) restrict writeonly buffer WordFirsts {
    uint word_firsts[]; // See edge_table.glsl.
};
layout(std430) restrict coherent buffer BrickRanges {
    uvec4 brick_ranges[]; // The counts go into zw, and the prefix sum fills in xy.
};
layout(std430) restrict coherent buffer Listing {
    Schedule schedule;
    uvec4 listed_bricks[];
};

shared bool brick_is_cut;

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

// The shader that includes this says where signs come from.
CellRow row_at(Brick brick, ivec3 start);

const int words_each = int(words_per_brick / gl_WorkGroupSize.x);

// An invocation's words are neighbours in z, so that they share loads.
ivec3 own_word_start(int word) {
    return word_start(gl_LocalInvocationIndex) * ivec3(1, 0, words_each) + ivec3(0, 0, word);
}

// Returns the brick's totals.
uvec2 count_brick(Brick brick) {
    if (gl_LocalInvocationIndex == 0u)
        brick_is_cut = false;
    CellRow rows[words_each];
    for (int word = 0; word < words_each; ++word)
        rows[word] = row_at(brick, own_word_start(word));
    uvec4 differs = uvec4(0);
    for (int word = 0; word < words_each; ++word)
        differs |= (rows[word].lower ^ rows[0].lower.x) | (rows[word].upper ^ rows[0].lower.x);
    barrier();

    uvec2 counts = uvec2(0);
    uint firsts[words_each];
    for (int word = 0; word < words_each; ++word)
        firsts[word] = 0u;
    if (differs != uvec4(0))
        for (int word = 0; word < words_each; ++word) {
            uvec3 edges = owned_edges(rows[word], brick, own_word_start(word));
            uint cells = cut_cells(rows[word], brick, own_word_start(word));
            firsts[word] = join_halves(counts) + count_bits(edges.x);
            uvec2 of_cells = cells == 0u ? uvec2(0) : count_cells(rows[word], cells);
#ifdef PER_CELL
            counts += of_cells;
#else
            counts += uvec2(sum_of_bits(uvec4(edges, 0)), of_cells.y);
#endif
        }
    if (counts != uvec2(0))
        brick_is_cut = true;
    barrier();

    uvec2 totals = uvec2(0);
    if (brick_is_cut) {
#ifdef PER_CELL
        // These vertices can be too many for half a uint.
        group_exclusive_sum(counts.x, totals.x);
        barrier();
        group_exclusive_sum(counts.y, totals.y);
#else
        uint joined_totals;
        uint before = group_exclusive_sum(join_halves(counts), joined_totals);
        for (int word = 0; word < words_each; ++word)
            word_firsts[word_index(brick, own_word_start(word))] = before + firsts[word];
        totals = halves(joined_totals);
#endif
    }
    return totals;
}

// The order of the list varies, but it only decides which work group writes which brick.
void publish(Brick brick, uvec2 totals) {
    brick_ranges[brick.index] = uvec4(0, 0, totals);
    if (totals != uvec2(0))
        listed_bricks[atomicAdd(schedule.bricks_found, 1u)] =
            uvec4(brick.index, join_halves(uvec2(brick.origin.xy)), brick.origin.z, brick.box);
}
