#include "compute/march/common/job.glsl"
#include "engine/terrain/world/seams/layout.glsl"

float step_of(Box box) {
    return float(1u << (box.tag & (1u << tag_octant_shift) - 1u));
}

bool has_seams(Box box) {
    return box.tag >> tag_seams_shift != 0u;
}

bool is_seam(Box box, bvec3 is_outermost) {
    uvec3 axes = uvec3(is_outermost) << uvec3(0, 1, 2);
    return (box.tag >> tag_seams_shift + axes.x + axes.y + axes.z & 1u) != 0u;
}

// From a place that counts outward, from 0 to `last`, to one that counts along the axes.
ivec3 along_axes(Box box, ivec3 outward, int last) {
    return mix(last - outward, outward,
               bvec3(uvec3(box.tag) >> tag_octant_shift + uvec3(0, 1, 2) & 1u));
}

ivec3 coarse_zero(Box box) {
    return box.zero + ivec3(0, 0, coarse_offset);
}
