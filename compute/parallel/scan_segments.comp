#version 450
// The second pass of the prefix sum. Each work group adds up the segments before its own, so none
// waits for another, and then walks through its tiles.
#include "compute/parallel/segment.glsl"

#define SCAN_TYPE uvec4
#include "compute/parallel/group_scan.glsl"

uniform uint output_skip;

layout(std430) writeonly buffer OutputQuads {
    uvec4 output_quads[];
};
layout(std430) writeonly buffer OutputValues {
    uint output_values[];
};

void store_tile(uint tile, uvec4 quads[4]) {
    uvec4 places = quad_places(tile);
    if (is_whole_and_aligned(tile, output_skip)) {
        for (int row = 0; row < 4; ++row)
            output_quads[(output_skip + places[row]) / 4u] = quads[row];
    } else {
        for (int row = 0; row < 4; ++row)
            for (uint i = 0u; i < 4u; ++i)
                if (places[row] + i < value_count)
                    output_values[output_skip + places[row] + i] = quads[row][i];
    }
}

uvec4 exclusive_sum(uvec4 quad) {
    return uvec4(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
}

uint sum_before_segment() {
    uint share = 0u;
    for (uint other = gl_LocalInvocationIndex; other < gl_WorkGroupID.x; other += quads_per_row)
        share += segment_totals[other];
    uvec4 total;
    group_exclusive_sum(uvec4(share, 0, 0, 0), total);
    return earlier_pieces + total.x;
}

void main() {
    uint before_tile = sum_before_segment();
    for (uint tile = segment_start(); tile < segment_end(); tile += values_per_tile) {
        uvec4 quads[4];
        load_tile(tile, quads);
        barrier();

        // One scan serves all four rows, each in its own component.
        uvec4 sums = uvec4(sum_of(quads[0]), sum_of(quads[1]), sum_of(quads[2]), sum_of(quads[3]));
        uvec4 row_totals;
        uvec4 before_quad = group_exclusive_sum(sums, row_totals);
        before_quad += before_tile + exclusive_sum(row_totals);
        for (int row = 0; row < 4; ++row)
            quads[row] = before_quad[row] + exclusive_sum(quads[row]);
        store_tile(tile, quads);
        before_tile += sum_of(row_totals);
    }
    if (gl_WorkGroupID.x == gl_NumWorkGroups.x - 1u && gl_LocalInvocationIndex == 0u)
        grand_total = before_tile;
}
