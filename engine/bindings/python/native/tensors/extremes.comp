#version 450
// Finds the least and the greatest element of each work group's share. NaN is neither.
#include "engine/bindings/python/native/tensors/tensor.glsl"

layout(std430) restrict writeonly buffer Extremes {
    Real2 extremes[];
};

shared Real2 found[tensor_group_size];

Real2 widened(Real2 range, Real2 other) {
    return mix(range, other, bvec2(other.x<range.x, other.y> range.y));
}

void main() {
    Real2 range = Real2(uintBitsToFloat(uvec2(0x7f800000u, 0xff800000u)));
    for (uint index = gl_GlobalInvocationID.x; index < element_count(); index += invocation_count())
        range = widened(range, Real2(element_at(place_of(index))));
    found[gl_LocalInvocationIndex] = range;
    barrier();
    if (gl_LocalInvocationIndex != 0u)
        return;
    for (uint other = 1u; other < tensor_group_size; ++other)
        range = widened(range, found[other]);
    extremes[gl_WorkGroupID.x] = range;
}
