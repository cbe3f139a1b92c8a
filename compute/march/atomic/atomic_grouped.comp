#version 450
// Atomic append at its best: cells reserve room in shared memory, and their work group reserves the
// sum with one global atomic per buffer. The writing is the same code as scan-cell's.
#ifdef SUBGROUP_SUMS
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#endif
#include "compute/march/atomic/atomic_cell.glsl"
#include "compute/march/common/cell_output.glsl"
#include "compute/march/common/tally.glsl"

// Vertices in the low half, and triangles in the high half, here and in `wanted`.
shared uint reserved;
shared uvec2 group_first;

void write_if_room(uvec4 cell_case, uint first_in_team, uvec2 team_first, uvec2 total) {
    Box box = box_in_spare_room();
    uvec2 room = box.capacity - min(team_first, box.capacity);
    if (all(lessThanEqual(total, room)))
        write_cells(box, group_origin(), place_in_group(), cell_case, halves(first_in_team),
                    team_first, total);
}

// Two experiments of the benchmark use subgroups.
uint reserve_in_group(uint wanted) {
#ifdef SUBGROUP_SUMS
    uint total = subgroupAdd(wanted);
    if (total == 0u)
        return 0u;
    uint first = subgroupElect() ? atomicAdd(reserved, total) : 0u;
    return subgroupBroadcastFirst(first) + subgroupExclusiveAdd(wanted);
#else
    return wanted == 0u ? 0u : atomicAdd(reserved, wanted);
#endif
}

void main() {
    uvec4 cell_case = classify(group_origin() + place_in_group());
    uint wanted = join_halves(output_of(cell_case));
#if defined(SUBGROUP_SUMS) && defined(LOOP_PER_CELL)
    uvec2 total = halves(subgroupAdd(wanted));
    if (total == uvec2(0))
        return;
    uvec2 first = subgroupElect() ? add_to_tally(0u, total) : uvec2(0);
    write_if_room(cell_case, subgroupExclusiveAdd(wanted), subgroupBroadcastFirst(first), total);
#else
    if (gl_LocalInvocationIndex == 0u)
        reserved = 0u;
    barrier();
    uint first = reserve_in_group(wanted);
    barrier();
    if (reserved == 0u)
        return;
    if (gl_LocalInvocationIndex == 0u)
        group_first = add_to_tally(0u, halves(reserved));
    barrier();
    write_if_room(cell_case, first, group_first, halves(reserved));
#endif
}
