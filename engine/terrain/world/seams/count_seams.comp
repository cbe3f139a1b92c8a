#version 450
// One work group adds the seams of one chunk to its tally.
#include "compute/march/common/tally.glsl"
#include "engine/terrain/world/seams/seam_cell.glsl"

void main() {
    Box box = boxes[gl_WorkGroupID.x];
    uvec2 counts = has_seams(box) ? count_own_cells(box) : uvec2(0);
    if (counts != uvec2(0))
        add_to_tally(gl_WorkGroupID.x, counts);
}
