#version 450
// The baseline as people first write it: each cell appends its vertices and triangles one by one.
#include "compute/march/atomic/atomic_cell.glsl"
#include "compute/march/atomic/edge_vertices.glsl"
#include "compute/march/common/store.glsl"
#include "compute/march/common/vertex.glsl"

// A Tally.
layout(binding = 0, offset = 0) uniform atomic_uint vertex_counter;
layout(binding = 0, offset = 4) uniform atomic_uint triangle_counter;
layout(binding = 0, offset = 8) uniform atomic_uint wrap_counter;

// Two experiments of the benchmark. Without the stores, the compiler also drops the work that fed
// them; a condition that never holds, but that it cannot see through, keeps that work.
#if defined(WITHOUT_STORES)
#define STORES(value) false
#elif defined(WITHOUT_STORES_WORK_KEPT)
#define STORES(value) (float(value) == -1e30 * float(job.box_count))
#else
#define STORES(value) true
#endif

bool has_room(uint slot, uint capacity) {
    if (slot == ~0u)
        atomicCounterIncrement(wrap_counter);
    return slot < capacity;
}

void main() {
    ivec3 cell = group_origin() + place_in_group();
    uvec4 cell_case = classify(cell);
    if (triangle_count(cell_case) == 0u)
        return;
    Box box = box_in_spare_room();

    for (uint left = crossed_edges(cell_case); left != 0u; left &= left - 1u) {
        uint edge = uint(findLSB(left));
        GridVertex vertex =
            place_vertex(box.origin + cell + edge_start(edge), edge_axis(edge), box.zero);
        uint slot = atomicCounterIncrement(vertex_counter);
        note_vertex(edge, slot);
        if (has_room(slot, box.capacity.x) && STORES(dot(vertex.position, vertex.normal)))
            store_vertex(box.first.x + slot, vertex);
    }
    for (uint triangle = 0u; triangle < triangle_count(cell_case); ++triangle) {
        uint slot = atomicCounterIncrement(triangle_counter);
        if (!has_room(slot, box.capacity.y))
            continue;
        for (uint corner = 0u; corner < 3u; ++corner) {
            uint vertex = vertex_on(corner_edge(triangle_edges(cell_case, triangle), corner));
            if (STORES(vertex))
                store_index(3u * (box.first.y + slot) + corner, vertex);
        }
    }
}
