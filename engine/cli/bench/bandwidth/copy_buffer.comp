#version 450
// Copies a range of a buffer, as the measure for passes that read and write each value once.
layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Data {
    uvec4 data[];
};
layout(std430) restrict writeonly buffer Copy {
    uvec4 copy[];
};

void main() {
    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * 8u + gl_LocalInvocationIndex;
    for (uint i = 0u; i < 8u; ++i)
        copy[first + i * gl_WorkGroupSize.x] = data[first + i * gl_WorkGroupSize.x];
}
