#version 450
#include "engine/render/lighting.glsl"

// The slow hue shows where a triangle lies in the buffer, and the fast stripes show small moves.
void main() {
    uint triangle = uint(gl_PrimitiveID);
    float phase = float(triangle % view.order_period) / float(view.order_period);
    vec3 hue = 0.6 + 0.3 * cos(6.2831853 * (phase + vec3(0.0, 0.33, 0.67)));
    uint stripe_length = clamp(view.order_period / 128u, 1u, 1024u);
    float stripe = triangle / stripe_length % 2u == 0u ? 1.0 : 0.62;
    pixel = lit(stripe * hue * hue, 0.15, seen_normal());
}
