#version 450
// Copies a batch's output from the staging buffers to its place in the mesh.
#include "compute/march/atomic/batch.glsl"
#include "compute/march/atomic/spare_room.glsl"
#include "compute/march/common/store.glsl"
#include "compute/march/common/tally.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Draws {
    DrawCommand draws[];
};
layout(std430) restrict readonly buffer StagedVertices {
    PackedVertex staged_vertices[];
};
layout(std430) restrict readonly buffer StagedIndices {
    uint staged_indices[];
};

void main() {
    Box box = boxes[0];
    uvec2 after_batch = read_tally(0u);
    uvec2 first = spare_half(draws[box.draw], box) + before_batch;
    uvec2 count = after_batch - before_batch;
    if (any(greaterThan(after_batch, box.capacity)) || !reaches_range(first, count))
        return;

    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint vertex = gl_GlobalInvocationID.x; vertex < count.x; vertex += stride)
        store_packed(first.x + vertex, staged_vertices[vertex]);
    for (uint index = gl_GlobalInvocationID.x; index < 3u * count.y; index += stride)
        store_index(3u * first.y + index, staged_indices[index]);
}
