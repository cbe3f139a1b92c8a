// The atomic methods learn of an overflow only after writing. So their buffers hold two meshes of
// the box's capacity, and they write to the half that is not being drawn.
#include "compute/march/common/job.glsl"

uvec2 drawn_half(DrawCommand draw, Box box) {
    return draw.base_vertex == 0u ? uvec2(0) : box.capacity;
}

uvec2 spare_half(DrawCommand draw, Box box) {
    return box.capacity - drawn_half(draw, box);
}
