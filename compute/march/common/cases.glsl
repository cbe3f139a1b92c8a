// The case table, as case_buffer.cpp packs it; case_table.hpp numbers the corners and edges.
#include "compute/march/common/job.glsl"

// In a buffer, since NVIDIA's compiler refuses large constant arrays.
layout(std430) restrict readonly buffer Cases {
    uvec4 cases[case_count];
    // The same again, in the forms that edge_table.glsl reads with the fewest cache lines.
    uint triangle_counts[case_count / 2u];
    uvec2 corner_addresses[case_count * max_triangles_per_cell];
};

// The corner (x, y, z) is bit y + 2x + 4z here, since words run along y.
uvec4 look_up_case(uint inside_corners) {
    return cases[job.first_case + inside_corners];
}

uint crossed_edges(uvec4 cell_case) {
    return cell_case.w & 0xfffu;
}

uint triangle_count(uvec4 cell_case) {
    return cell_case.w >> 12;
}

// Four bits for each corner, which `corner_edge` takes apart.
uint triangle_edges(uvec4 cell_case, uint triangle) {
    return cell_case[triangle / 2u] >> 12u * (triangle % 2u) & 0xfffu;
}

uint corner_edge(uint edges, uint corner) {
    return edges >> 4u * corner & 0xfu;
}

uint edge_axis(uint edge) {
    return edge >> 2;
}

ivec3 corner_offset(uint corner) {
    return ivec3(uvec3(corner) >> uvec3(0, 1, 2) & 1u);
}

// The edge's lower end, relative to its cell.
ivec3 edge_start(uint edge) {
    uint rotated = (edge & 3u) << edge_axis(edge) + 1u;
    return corner_offset(rotated | rotated >> 3);
}

// Which of a cell's own vertices lies on the edge.
uint edge_rank(uvec4 cell_case, uint edge) {
    return uint(bitCount(crossed_edges(cell_case) & (1u << edge) - 1u));
}
