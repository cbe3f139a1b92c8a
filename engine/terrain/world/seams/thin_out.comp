#version 450
// Gives the corners of seam cells the next level's values, and makes the samples that only seam
// cells have NaN. The mesher then leaves those cells out, and the two levels need not agree at all.
#include "engine/terrain/world/seams/tag.glsl"

layout(local_size_x = 64) in;

layout(binding = 0, r32i) uniform iimage2DArray slots;

const int last = 2 * blocks_per_edge;
const int padded = last + 3;
const int not_a_number = 0x7fc00000;

// Along y the groups take the four outermost layers of each axis, and along z the boxes.
void main() {
    Box box = boxes[gl_WorkGroupID.z];
    int number = int(gl_GlobalInvocationID.x);
    if (!has_seams(box) || number >= padded * padded)
        return;
    ivec3 outward =
        ivec3(last - 2 + int(gl_WorkGroupID.y % 4u), number % padded - 1, number / padded - 1);
    uint axis = gl_WorkGroupID.y / 4u;
    outward = axis == 0u ? outward : axis == 1u ? outward.yxz : outward.yzx;
    ivec3 p = along_axes(box, outward, last);

    bool is_corner = (p & 1) == ivec3(0);
    if (is_corner && is_seam(box, greaterThanEqual(outward, ivec3(last - 2))))
        imageStore(slots, box.zero + p, imageLoad(slots, coarse_zero(box) + p / 2));
    else if (!is_corner && is_seam(box, greaterThan(outward, ivec3(last - 2))))
        imageStore(slots, box.zero + p, ivec4(not_a_number));
}
