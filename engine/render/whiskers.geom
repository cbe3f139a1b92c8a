#version 450
// Turns a triangle into a line along the normal of each corner.
#include "engine/render/view.glsl"

layout(triangles) in;
layout(line_strip, max_vertices = 6) out;

in gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[1];
}
gl_in[];
layout(location = 0) in vec3 corner_position[];
layout(location = 1) centroid in vec3 corner_normal[];
layout(location = 2) centroid in vec3 corner_exposure[];
layout(location = 3) in vec3 corner_grain_position[];

out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[1];
};
layout(location = 0) out vec3 position;
layout(location = 1) centroid out vec3 normal;
layout(location = 2) centroid out vec3 exposure;
layout(location = 3) out vec3 grain_position;

void emit(int corner, float steps) {
    position = corner_position[corner] + steps * normalize(corner_normal[corner]);
    normal = corner_normal[corner];
    exposure = corner_exposure[corner];
    grain_position = corner_grain_position[corner];
    gl_Position = view.projection * vec4(position, 1.0);
    gl_ClipDistance[0] = gl_in[corner].gl_ClipDistance[0];
    EmitVertex();
}

void main() {
    for (int corner = 0; corner < 3; ++corner) {
        emit(corner, 0.0);
        emit(corner, view.normal_steps);
        EndPrimitive();
    }
}
