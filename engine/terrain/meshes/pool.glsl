// The pooled meshes. Indices count from their command's base vertex.
#define MESH_ACCESS
#include "compute/march/common/layout.glsl"
#include "compute/march/common/mesh_buffers.glsl"
#include "engine/terrain/layout.glsl"

layout(std430) restrict buffer Draws {
    DrawCommand draws[];
};
#ifdef MATERIALS
layout(std430) restrict buffer Materials {
    uvec2 materials[]; // Each is a VertexMaterials.
};
#endif
