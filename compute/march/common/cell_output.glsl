// Writes cells that each have their own vertices. `first` counts vertices, then triangles, within
// the box's mesh, which starts at `box.first`.
#include "compute/march/common/bits.glsl"
#include "compute/march/common/cases.glsl"
#include "compute/march/common/store.glsl"
#include "compute/march/common/vertex.glsl"

uvec2 output_of(uvec4 cell_case) {
    return uvec2(bitCount(crossed_edges(cell_case)), triangle_count(cell_case));
}

GridVertex cell_vertex(Box box, ivec3 cell, uint edge) {
    return place_vertex(box.origin + cell + edge_start(edge), edge_axis(edge), box.zero);
}

#ifdef LOOP_PER_CELL

// For the benchmark: each cell loops over its own output, and waits for its fullest neighbour.
void write_cells(Box box, ivec3 origin, ivec3 place, uvec4 cell_case, uvec2 first_in_group,
                 uvec2 group_first, uvec2 group_total) {
    uvec2 first = group_first + first_in_group;
    uint slot = box.first.x + first.x;
    for (uint left = crossed_edges(cell_case); left != 0u; left &= left - 1u)
        store_vertex(slot++, cell_vertex(box, origin + place, uint(findLSB(left))));
    for (uint index = 0u; index < 3u * triangle_count(cell_case); ++index) {
        uint edge = corner_edge(triangle_edges(cell_case, index / 3u), index % 3u);
        store_index(3u * (box.first.y + first.y) + index, first.x + edge_rank(cell_case, edge));
    }
}

#else

// Room for all triangles. The vertices take turns in it, since a longer list lets fewer groups run.
const uint list_size = gl_WorkGroupSize.x * max_triangles_per_cell;
shared uint list[list_size];

void write_cell_vertices(Box box, ivec3 origin, ivec3 place, uint edges, uint next, uint first,
                         uint count) {
    for (uint begin = 0u; begin < count; begin += list_size) {
        uint end = min(begin + list_size, count);
        for (; edges != 0u && next < end; edges &= edges - 1u)
            list[next++ - begin] = pack_place(place) << 4 | uint(findLSB(edges));
        barrier();
        for (uint vertex = begin + gl_LocalInvocationIndex; vertex < end;
             vertex += gl_WorkGroupSize.x) {
            uint entry = list[vertex - begin];
            store_vertex(first + vertex,
                         cell_vertex(box, origin + unpack_place(entry >> 4), entry & 0xfu));
        }
        barrier();
    }
}

// Each invocation brings the cell at `origin + place`. They list their output, and then write it
// with one invocation per vertex and per index. Needs a barrier between one call and the next.
void write_cells(Box box, ivec3 origin, ivec3 place, uvec4 cell_case, uvec2 first_in_group,
                 uvec2 group_first, uvec2 group_total) {
    uvec2 base = box.first + group_first;
    write_cell_vertices(box, origin, place, crossed_edges(cell_case), first_in_group.x, base.x,
                        group_total.x);

    for (uint triangle = 0u; triangle < triangle_count(cell_case); ++triangle) {
        uint edges = triangle_edges(cell_case, triangle);
        uint entry = first_in_group.x << 12;
        for (uint corner = 0u; corner < 3u; ++corner)
            entry |= edge_rank(cell_case, corner_edge(edges, corner)) << 4u * corner;
        list[first_in_group.y + triangle] = entry;
    }
    barrier();
    for (uint index = gl_LocalInvocationIndex; index < 3u * group_total.y;
         index += gl_WorkGroupSize.x) {
        uint entry = list[index / 3u];
        store_index(3u * base.y + index,
                    group_first.x + (entry >> 12) + corner_edge(entry, index % 3u));
    }
}

#endif
