#version 450
// Fills a buffer with values that no hardware can compress, as it could zeros.
layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer Data {
    uvec4 data[];
};

void main() {
    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * 8u + gl_LocalInvocationIndex;
    for (uint i = 0u; i < 8u; ++i) {
        uint index = first + i * gl_WorkGroupSize.x;
        uvec4 mixed = (4u * index + uvec4(0, 1, 2, 3)) * 0x9e3779b1u;
        data[index] = (mixed ^ mixed >> 15) * 0x85ebca6bu;
    }
}
