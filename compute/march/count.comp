#version 450
// Counts each brick's vertices and triangles from the sign words, 32 cells at a time, and lists the
// bricks that have any. Its atomic additions commute, so the mesh does not depend on their order.
#include "compute/march/cases.glsl"
#include "compute/march/cell_row.glsl"
#include "compute/march/tally.glsl"

layout(local_size_x = words_per_brick) in;

#include "compute/parallel/group_scan.glsl"

layout(std430) restrict writeonly buffer Words {
    uvec4 words[]; // See listed_brick.glsl.
};
layout(std430) restrict writeonly buffer BrickRanges {
    uvec4 brick_ranges[]; // The counts go into zw, and the prefix sum fills in xy.
};
layout(std430) restrict buffer RunTotals {
    uint run_totals[][2];
};
layout(std430) restrict buffer Listing {
    Schedule schedule;
    uvec4 listed_bricks[];
};

shared bool brick_is_cut;
shared uint brick_cell_vertices;
shared uint brick_triangles;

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

void publish(Brick brick, uvec2 counts, uint cell_count) {
    brick_ranges[brick.index] = uvec4(0, 0, counts);
    if (counts.x == 0u && counts.y == 0u)
        return;
    atomicAdd(run_totals[run_of(brick)][0], counts.x);
    atomicAdd(run_totals[run_of(brick)][1], counts.y);
    add_to_tally(brick.box, counts);
    listed_bricks[atomicAdd(schedule.bricks_found, 1u)] =
        uvec4(brick.index, join_halves(uvec2(brick.origin.xy)),
              join_halves(uvec2(brick.origin.z, cell_count)), brick.box);
}

void main() {
    uint word = gl_LocalInvocationIndex;
    Brick brick = dispatched_brick();
    CellRow row = load_cell_row(brick, word);
    if (word == 0u) {
        brick_is_cut = false;
        brick_cell_vertices = 0u;
        brick_triangles = 0u;
    }
    barrier();

    uvec3 edges = owned_edges(row, brick, word);
    uint cells = cut_cells(row, brick, word);
    if ((edges.x | edges.y | edges.z | cells) != 0u)
        brick_is_cut = true;
    barrier();
    if (!brick_is_cut) {
        if (word == 0u)
            publish(brick, uvec2(0), 0u);
        return;
    }

    if (cells != 0u) {
        uvec2 counts = count_cells(row, cells);
#ifdef PER_CELL
        atomicAdd(brick_cell_vertices, counts.x);
#endif
        atomicAdd(brick_triangles, counts.y);
    }
    uint totals;
    uint firsts = group_exclusive_sum(
        join_halves(uvec2(sum_of_bits(uvec4(edges, 0)), count_bits(cells))), totals);
    words[brick.index * words_per_brick + word] = uvec4(edges, firsts);

    if (word == 0u) {
#ifdef PER_CELL
        publish(brick, uvec2(brick_cell_vertices, brick_triangles), halves(totals).y);
#else
        publish(brick, uvec2(halves(totals).x, brick_triangles), halves(totals).y);
#endif
    }
}
