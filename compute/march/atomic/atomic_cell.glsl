// What the two atomic methods share: one invocation per cell, which reads its own eight corners.
#include "compute/march/atomic/spare_room.glsl"
#include "compute/march/common/cases.glsl"
#include "compute/march/common/samples.glsl"

const uvec3 group_cells = uvec3(atomic_group_width, atomic_group_height, atomic_group_depth);

layout(local_size_x = group_cells.x * group_cells.y * group_cells.z) in;

layout(std430) restrict readonly buffer Draws {
    DrawCommand draws[];
};

#ifdef IN_BATCHES
#include "compute/march/atomic/batch.glsl"

uniform ivec3 first_group;

// The staging buffers start with the batch's first vertex and triangle.
uvec2 output_first(Box box) {
    return -before_batch;
}
#else
const ivec3 first_group = ivec3(0);

uvec2 output_first(Box box) {
    return spare_half(draws[box.draw], box);
}
#endif

Box box_in_spare_room() {
    Box box = boxes[0];
    box.first = output_first(box);
    return box;
}

ivec3 group_origin() {
    return (first_group + ivec3(gl_WorkGroupID)) * ivec3(group_cells);
}

ivec3 place_in_group() {
    return ivec3(gl_LocalInvocationIndex / uvec3(1, group_cells.x, group_cells.x * group_cells.y) %
                 group_cells);
}

bool is_skipped(ivec3 low) {
#ifdef SKIP_MISSING
    for (uint corner = 0u; corner < 8u; ++corner) {
        ivec3 p = low + corner_offset(corner);
        if (is_in_field(p) && is_missing(key_at(p)))
            return true;
    }
#endif
    return false;
}

// All zero for a cell that the surface misses, that is skipped, or that is not in the box.
uvec4 classify(ivec3 cell) {
    if (any(greaterThanEqual(cell + 1, job.box_size)))
        return uvec4(0);
    ivec3 low = boxes[0].origin + cell;
    uint inside = 0u;
    if (is_in_field(low) && is_in_field(low + 1)) {
        for (uint corner = 0u; corner < 8u; ++corner)
            inside |= uint(is_inside(key_at(low + corner_offset(corner).yxz))) << corner;
    } else {
        for (uint corner = 0u; corner < 8u; ++corner) {
            ivec3 p = low + corner_offset(corner).yxz;
            inside |= uint(is_in_field(p) && is_inside(key_at(p))) << corner;
        }
    }
    return inside == 0u || inside == 255u || is_skipped(low) ? uvec4(0) : look_up_case(inside);
}
