#version 450
// Adds up a hash of each drawn triangle, so that neither their order nor their numbering matters.
#include "compute/march/common/layout.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Draws {
    DrawCommand draw;
};
layout(std430) restrict readonly buffer Vertices {
    uint vertex_words[][6];
};
layout(std430) restrict readonly buffer Indices {
    uint indices[];
};
layout(std430) restrict buffer Sum {
    uint sum;
};

void main() {
    uint own_sum = 0u;
    for (uint triangle = gl_GlobalInvocationID.x; triangle < draw.index_count / 3u;
         triangle += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint hash = 1u;
        for (uint corner = 0u; corner < 3u; ++corner) {
            uint vertex = draw.base_vertex + indices[draw.first_index + 3u * triangle + corner];
            for (int word = 0; word < 6; ++word) {
                hash = (hash ^ vertex_words[vertex][word]) * 0x9e3779b1u;
                hash ^= hash >> 15;
            }
        }
        own_sum += hash;
    }
    atomicAdd(sum, own_sum);
}
