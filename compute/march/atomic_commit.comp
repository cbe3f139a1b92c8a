#version 450
// The last pass of the atomic methods.
#include "compute/march/commit.glsl"
#include "compute/march/spare_room.glsl"

layout(local_size_x = 1) in;

void main() {
    Box box = boxes[0];
    DrawCommand draw = draws[box.draw];
    // If the buffers have just grown, the drawn half has moved.
    point_draw_at(draw, drawn_half(draw, box));
    settle(0u, draw, has_room(0u), spare_half(draw, box));
}
