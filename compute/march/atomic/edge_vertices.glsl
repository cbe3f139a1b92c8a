// The vertex that a cell has appended for each of its edges. NVIDIA's compilers disagree: on sparse
// surfaces an array is the faster on OpenGL by 3%, and registers on Vulkan by 8%.
#include "compute/march/common/cases.glsl"

#ifdef VULKAN
uvec4 vertex_on_edge[3];

void note_vertex(uint edge, uint slot) {
    vertex_on_edge[0] = mix(vertex_on_edge[0], uvec4(slot), equal(uvec4(edge), uvec4(0, 1, 2, 3)));
    vertex_on_edge[1] = mix(vertex_on_edge[1], uvec4(slot), equal(uvec4(edge), uvec4(4, 5, 6, 7)));
    vertex_on_edge[2] =
        mix(vertex_on_edge[2], uvec4(slot), equal(uvec4(edge), uvec4(8, 9, 10, 11)));
}

uint vertex_on(uint edge) {
    uvec4 of_first_eight = mix(vertex_on_edge[0], vertex_on_edge[1], bvec4(edge >= 4u));
    return mix(of_first_eight, vertex_on_edge[2], bvec4(edge >= 8u))[edge & 3u];
}
#else
uint vertex_on_edge[edges_per_cell];

void note_vertex(uint edge, uint slot) {
    vertex_on_edge[edge] = slot;
}

uint vertex_on(uint edge) {
    return vertex_on_edge[edge];
}
#endif
