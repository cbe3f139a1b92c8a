// Reads the elements of a tensor of any type and strides. `Real` holds one exactly.
#include "engine/bindings/python/native/tensors/tensor_layout.glsl"

layout(local_size_x = tensor_group_size) in;

#ifndef ELEMENT_KIND
#define ELEMENT_KIND float_elements
#define ELEMENT_BITS 32
#endif

#ifdef WIDE_ELEMENTS
#define Real double
#define Real2 dvec2
#else
#define Real float
#define Real2 vec2
#endif

layout(std430) restrict readonly buffer Job {
    TensorJob job;
};
layout(std430) restrict readonly buffer Elements {
    uint words[];
};

Real element_at(ivec3 p) {
    uvec3 steps = uvec3(p) * job.strides;
    uint index = job.first + steps.x + steps.y + steps.z;
#if ELEMENT_BITS == 64
    uvec2 halves = uvec2(words[2u * index], words[2u * index + 1u]);
    if (ELEMENT_KIND == float_elements)
        return packDouble2x32(halves);
    double high = ELEMENT_KIND == signed_elements ? double(int(halves.y)) : double(halves.y);
    return high * 4294967296.0LF + double(halves.x);
#else
    const uint per_word = 32u / uint(ELEMENT_BITS);
    const int spare_bits = 32 - ELEMENT_BITS;
    uint on_top = words[index / per_word] >> index % per_word * uint(ELEMENT_BITS) << spare_bits;
    if (ELEMENT_KIND == signed_elements)
        return Real(int(on_top) >> spare_bits);
    if (ELEMENT_KIND == unsigned_elements)
        return Real(on_top >> spare_bits);
    bool is_half = ELEMENT_KIND == float_elements && ELEMENT_BITS == 16;
    return is_half ? unpackHalf2x16(on_top).y : uintBitsToFloat(on_top);
#endif
}

uint element_count() {
    return uint(job.size.x) * uint(job.size.y) * uint(job.size.z);
}

ivec3 place_of(uint element) {
    uvec3 size = uvec3(job.size);
    return ivec3(element % size.x, element / size.x % size.y, element / size.x / size.y);
}

// An invocation takes every so many items.
uint invocation_count() {
    return gl_NumWorkGroups.x * tensor_group_size;
}
