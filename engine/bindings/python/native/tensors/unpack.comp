#version 450
// Takes a surface's vertices to world space, and into an array for each attribute. It copies the
// indices too, since a transfer is far slower on a queue that only computes.
#include "engine/bindings/python/native/tensors/tensor.glsl"

#define MESH_ACCESS readonly
#include "compute/march/common/mesh_buffers.glsl"

layout(std430) restrict writeonly buffer Positions {
    float positions[];
};
layout(std430) restrict writeonly buffer Normals {
    float normals[];
};
layout(std430) restrict writeonly buffer Triangles {
    uint copied_indices[];
};

#ifdef WITH_RANGES
layout(std430) restrict writeonly buffer Ranges {
    float ranges[];
};

// The widest range of the samples of a cell around the vertex's edge.
float range_around(vec3 position) {
    ivec3 start = ivec3(position);
    ivec3 along = ivec3(notEqual(position, vec3(start)));
    Real2 edges[3][3]; // The least sample, and the greatest negated.
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column) {
            ivec3 p = start + (row - 1) * along.yzx + (column - 1) * along.zxy;
            p = clamp(p, ivec3(0), job.size - 1);
            Real2 ends = Real2(element_at(p), element_at(p + along));
            edges[row][column] = Real2(min(ends.x, ends.y), -max(ends.x, ends.y));
        }
    Real widest = Real(0);
    for (int row = 0; row < 2; ++row)
        for (int column = 0; column < 2; ++column) {
            Real2 cell = min(min(edges[row][column], edges[row][column + 1]),
                             min(edges[row + 1][column], edges[row + 1][column + 1]));
            widest = max(widest, -cell.y - cell.x);
        }
    return float(widest);
}
#endif

void main() {
    for (uint index = gl_GlobalInvocationID.x; index < job.index_count; index += invocation_count())
        copied_indices[index] = indices[index];
    for (uint index = gl_GlobalInvocationID.x; index < job.vertex_count;
         index += invocation_count()) {
        GridVertex vertex = unpack_vertex(vertices[index]);
        vec3 position =
            vec4(vertex.position, 1) * mat3x4(job.position_x, job.position_y, job.position_z);
        vec3 normal =
            normalize(vec4(vertex.normal, 0) * mat3x4(job.normal_x, job.normal_y, job.normal_z));
        for (uint axis = 0u; axis < 3u; ++axis) {
            positions[3u * index + axis] = position[axis];
            normals[3u * index + axis] = normal[axis];
        }
#ifdef WITH_RANGES
        ranges[index] = range_around(vertex.position);
#endif
    }
}
