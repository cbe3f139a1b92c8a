#version 450
#include "engine/render/fragment.glsl"

void main() {
    vec3 color = 0.5 + 0.5 * normalize(mat3(view.to_world_axes) * normal);
    pixel = vec4(gl_FrontFacing ? color : 0.35 * color, seen_opacity());
}
