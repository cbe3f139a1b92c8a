#version 450
// The last pass of the atomic methods.
#include "compute/march/atomic/spare_room.glsl"
#include "compute/march/common/commit.glsl"
#include "compute/march/common/tally.glsl"

layout(local_size_x = 1) in;

void main() {
    Box box = boxes[0];
    DrawCommand draw = draws[box.draw];
    // If the buffers have just grown, the drawn half has moved.
    point_draw_at(draw, drawn_half(draw, box));
    uvec2 needed = take_tally(0u);
    settle(0u, needed, draw, has_room(0u, needed), spare_half(draw, box));
}
