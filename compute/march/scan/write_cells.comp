#version 450
// The write pass of scan-cell: a brick's cut cells, each with vertices of its own.
#include "compute/march/common/layout.glsl"

layout(local_size_x = words_per_brick) in;

#include "compute/march/common/cell_output.glsl"
#include "compute/march/scan/brick_list.glsl"
#include "compute/march/scan/cut_cell.glsl"

void main() {
    Brick brick;
    if (!take_listed_brick(brick))
        return;
    Box box = boxes[brick.box];
    uvec2 batch_first = bricks[brick.index].first;
    if (!reaches_range(box.first + batch_first, bricks[brick.index].count))
        return;
    uint cell_count = stage_cut_cells(brick);

    for (uint batch = 0u; batch < cell_count; batch += gl_WorkGroupSize.x) {
        ivec3 place = ivec3(0);
        uvec4 cell_case = uvec4(0);
        if (batch + gl_LocalInvocationIndex < cell_count)
            cell_case = find_cut_cell(batch + gl_LocalInvocationIndex, place);

        uint total;
        uint first = group_exclusive_sum(join_halves(output_of(cell_case)), total);
        write_cells(box, brick.origin, place, cell_case, halves(first), batch_first, halves(total));
        batch_first += halves(total);
#ifdef LOOP_PER_CELL
        barrier(); // Between two sums. The usual way of writing has its own.
#endif
    }
}
