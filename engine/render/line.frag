#version 450
#include "engine/render/fragment.glsl"

void main() {
    pixel = view.line_color;
    if (view.line_reach > 0.0)
        pixel.a *= 1.0 - 0.85 * smoothstep(0.1, 1.0, length(position) / view.line_reach);
    pixel.a *= 1.0 - smoothstep(0.3, 1.0, length(position) * view.fog_per_step);
}
