#version 450
#include "engine/render/lighting.glsl"

const float turn = 6.2831853;

// Every wave has a whole number of periods in one repeat, so the eye's height can wrap around.
vec3 rock(float height) {
    float beds = 0.5 + 0.3 * sin(3.0 * turn * height) + 0.2 * sin(8.0 * turn * height + 1.0);
    vec3 color = mix(vec3(0.50, 0.17, 0.075), vec3(0.80, 0.47, 0.24), beds);
    float chalk = sin(5.0 * turn * height + 2.0) * sin(17.0 * turn * height);
    color = mix(color, vec3(0.88, 0.72, 0.52), 0.6 * smoothstep(0.3, 0.9, chalk));
    return color * (1.0 + 0.07 * sin(47.0 * turn * height));
}

void main() {
    vec3 n = seen_normal();
    float height = view.eye_height + dot(position, view.up) * view.strata_per_step;
    float growth = dot(n, view.up) * mix(0.7, 1.0, exposure.x);
    vec3 grass = mix(vec3(0.07, 0.17, 0.05), vec3(0.22, 0.34, 0.08), smoothstep(0.7, 1.0, growth));
    pixel = lit(mix(rock(height), grass, smoothstep(0.66, 0.76, growth)), 0.04, n);
}
