#version 450
#include "engine/render/lighting.glsl"

// The slow hue shows where a triangle lies in the buffer, and the fast stripes show small moves.
const int triangles_per_cycle = 1 << 18;
const int triangles_per_stripe = 1 << 9;

void main() {
    float phase = float(gl_PrimitiveID % triangles_per_cycle) / float(triangles_per_cycle);
    vec3 hue = 0.6 + 0.3 * cos(6.2831853 * (phase + vec3(0.0, 0.33, 0.67)));
    float stripe = (gl_PrimitiveID & triangles_per_stripe) == 0 ? 1.0 : 0.62;
    pixel = lit(stripe * hue * hue, 0.15, seen_normal());
}
