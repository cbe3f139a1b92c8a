#version 450
// Reads a range of a buffer and does next to nothing with it, to measure the memory's bandwidth.
layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Data {
    uvec4 data[];
};
layout(std430) restrict writeonly buffer Sink {
    uint sink;
};

void main() {
    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * 8u + gl_LocalInvocationIndex;
    uvec4 sum = uvec4(0);
    for (uint i = 0u; i < 8u; ++i)
        sum += data[first + i * gl_WorkGroupSize.x];
    // Hardly ever true, but the compiler cannot know that and must keep the loads.
    if (sum.x + sum.y + sum.z + sum.w == 0x12345678u)
        sink = first;
}
