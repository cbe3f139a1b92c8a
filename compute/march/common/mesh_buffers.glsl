// The vertex and index buffers, and the only code that knows how a vertex is packed.
#define Float3 vec3
#include "compute/base/grid_vertex.glsl"

// Shaders that also read a mesh define this as empty.
#ifndef MESH_ACCESS
#define MESH_ACCESS writeonly
#endif

// In pairs, since a buffer would pad a vec3, and single floats take twice the stores.
struct PackedVertex {
    vec2 pairs[3];
};

layout(std430) restrict MESH_ACCESS buffer Vertices {
    PackedVertex vertices[];
};
layout(std430) restrict MESH_ACCESS buffer Indices {
    uint indices[];
};

PackedVertex pack_vertex(GridVertex vertex) {
    return PackedVertex(
        vec2[](vertex.position.xy, vec2(vertex.position.z, vertex.normal.x), vertex.normal.yz));
}

GridVertex unpack_vertex(PackedVertex stored) {
    return GridVertex(vec3(stored.pairs[0], stored.pairs[1].x),
                      vec3(stored.pairs[1].y, stored.pairs[2]));
}
