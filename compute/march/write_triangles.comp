#version 450
// Writes a brick's triangles. A batch of cells lists them, and then each index gets an invocation,
// so that neighbouring invocations store neighbouring words.
#include "compute/march/cut_cell.glsl"
#include "compute/march/indices.glsl"

layout(local_size_x = words_per_brick) in;

#include "compute/parallel/group_scan.glsl"

shared uint batch_triangles[gl_WorkGroupSize.x * max_triangles_per_cell];

// Welding needs no hash table: an edge's vertex is its word's first, plus the edges before it
// there.
uint vertex_on(Brick brick, ivec3 start, uint axis) {
    uvec4 word = words[word_holding(brick, start)];
    uint below = (1u << start.y % word_length) - 1u;
    uvec3 before = word.xyz & (axis == 0u   ? uvec3(below, 0, 0)
                               : axis == 1u ? uvec3(~0u, below, 0)
                                            : uvec3(~0u, ~0u, below));
    return brick_ranges[brick_holding(brick, start)].x + first_vertex_of(word) +
           count_bits(before.x) + count_bits(before.y) + count_bits(before.z);
}

void main() {
    Brick brick;
    uint cell_count;
    if (!take_listed_brick(brick, cell_count))
        return;
    uint self = gl_LocalInvocationIndex;
    uint first_index = 3u * (boxes[brick.box].first.y + brick_ranges[brick.index].y);
    stage_cut_cells(brick);

    for (uint batch = 0u; batch < cell_count; batch += gl_WorkGroupSize.x) {
        ivec3 place = ivec3(0);
        uvec4 cell_case = uvec4(0);
        if (batch + self < cell_count)
            cell_case = find_cut_cell(batch + self, place);

        uint total;
        uint first = group_exclusive_sum(triangle_count(cell_case), total);
        for (uint triangle = 0u; triangle < max_triangles_per_cell; ++triangle)
            if (triangle < triangle_count(cell_case))
                batch_triangles[first + triangle] =
                    pack_place(place) << 12 | triangle_edges(cell_case, triangle);
        barrier();

        for (uint index = self; index < 3u * total; index += gl_WorkGroupSize.x) {
            uint entry = batch_triangles[index / 3u];
            uint edge = corner_edge(entry, index % 3u);
            indices[first_index + index] =
                vertex_on(brick, unpack_place(entry >> 12) + edge_start(edge), edge_axis(edge));
        }
        first_index += 3u * total;
    }
}
