// The pooled meshes. Indices count from their command's base vertex.
#include "compute/march/common/layout.glsl"
#include "engine/terrain/layout.glsl"

layout(std430) restrict buffer Vertices {
    vec2 vertex_pairs[];
};
layout(std430) restrict buffer Indices {
    uint indices[];
};
layout(std430) restrict buffer Draws {
    DrawCommand draws[];
};

const uint pairs_per_vertex = 3u;
