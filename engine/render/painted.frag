#version 450
#include "engine/render/lighting.glsl"

void main() {
    pixel = lit(pow(max(vertex_color.rgb, 0.0), vec3(2.2)), 0.15, seen_normal());
}
