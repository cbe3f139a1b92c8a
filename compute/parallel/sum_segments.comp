#version 450
// The first pass of the prefix sum: the total of each segment.
#include "compute/parallel/segment.glsl"

#include "compute/parallel/group_scan.glsl"

uniform bool is_first_piece;

void main() {
    uvec4 sums = uvec4(0);
    for (uint tile = segment_start(); tile < segment_end(); tile += values_per_tile) {
        uvec4 quads[4];
        load_tile(tile, quads);
        sums += quads[0] + quads[1] + quads[2] + quads[3];
    }
    uint total;
    group_exclusive_sum(sum_of(sums), total);
    if (gl_LocalInvocationIndex == 0u)
        segment_totals[gl_WorkGroupID.x] = total;
    // A copy, since one group of the next pass replaces the total while others are still to start.
    if (gl_GlobalInvocationID.x == 0u)
        earlier_pieces = is_first_piece ? 0u : grand_total;
}
