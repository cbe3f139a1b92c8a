#version 450
// Atomic append at its best: cells reserve room in shared memory, and their work group reserves the
// sum with one global atomic per buffer. The writing is the same code as scan-cell's.
#include "compute/march/atomic/atomic_cell.glsl"
#include "compute/march/common/cell_output.glsl"
#include "compute/march/common/tally.glsl"

shared uint reserved; // Vertices in the low half, triangles in the high half.
shared uvec2 group_first;

void main() {
    if (gl_LocalInvocationIndex == 0u)
        reserved = 0u;
    uvec4 cell_case = classify(group_origin() + place_in_group());
    barrier();

    uvec2 counts = output_of(cell_case);
    uint first = counts.x == 0u ? 0u : atomicAdd(reserved, join_halves(counts));
    barrier();
    if (reserved == 0u)
        return;

    uvec2 total = halves(reserved);
    if (gl_LocalInvocationIndex == 0u)
        group_first = add_to_tally(0u, total);
    Box box = box_in_spare_room();
    barrier();
    uvec2 room = box.capacity - min(group_first, box.capacity);
    if (all(lessThanEqual(total, room)))
        write_cells(box, group_origin(), place_in_group(), cell_case, halves(first), group_first,
                    total);
}
