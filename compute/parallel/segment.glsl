// What both passes of the prefix sum share. Each work group has a segment: a run of whole tiles.
#include "compute/parallel/tile_layout.glsl"

layout(local_size_x = quads_per_row) in;

uniform uint value_count;
uniform uint values_per_segment;
// The values to skip at the start of the block, which can be bound only at coarse offsets.
uniform uint input_skip;

// Two views of the same range: wide loads where a quad is whole and aligned, and single ones else.
layout(std430) readonly buffer InputQuads {
    uvec4 input_quads[];
};
layout(std430) readonly buffer InputValues {
    uint input_values[];
};
layout(std430) restrict buffer Sums {
    uint grand_total;
    uint earlier_pieces;
    uint segment_totals[];
};

uint segment_start() {
    return gl_WorkGroupID.x * values_per_segment;
}

uint segment_end() {
    return min(segment_start() + values_per_segment, value_count);
}

// Where this invocation's quad starts in each row of a tile.
uvec4 quad_places(uint tile) {
    return tile + 4u * gl_LocalInvocationIndex + values_per_row * uvec4(0, 1, 2, 3);
}

bool is_whole_and_aligned(uint tile, uint skip) {
    return tile + values_per_tile <= value_count && skip % 4u == 0u;
}

// Values beyond the end read as zero.
void load_tile(uint tile, out uvec4 quads[4]) {
    uvec4 places = quad_places(tile);
    if (is_whole_and_aligned(tile, input_skip)) {
        for (int row = 0; row < 4; ++row)
            quads[row] = input_quads[(input_skip + places[row]) / 4u];
    } else {
        for (int row = 0; row < 4; ++row)
            for (uint i = 0u; i < 4u; ++i) {
                quads[row][i] = 0u;
                if (places[row] + i < value_count)
                    quads[row][i] = input_values[input_skip + places[row] + i];
            }
    }
}

uint sum_of(uvec4 quad) {
    return quad.x + quad.y + quad.z + quad.w;
}
