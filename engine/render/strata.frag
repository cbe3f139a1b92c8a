#version 450
#include "engine/render/lighting.glsl"

const float turn = 6.2831853;

// Smooth and irregular, from -1 to 1. It repeats with the grain, since every wave does.
float mottling(vec3 p, float waves) {
    vec3 phase = p * (turn * waves / float(grain_period));
    vec3 bent = phase + 1.7 * sin(phase.yzx + phase.zxy) + 0.9 * sin(2.0 * phase.zxy - phase.yzx);
    return dot(sin(bent), vec3(1.0 / 3.0));
}

// It fades out where a pixel spans a good part of it.
float wave(float height, float periods, float phase) {
    return sin(periods * turn * height + phase) *
           clamp(1.5 - 4.0 * periods * fwidth(height), 0.0, 1.0);
}

// Every wave has a whole number of periods in one repeat, so the eye's height can wrap around.
vec3 rock(float height) {
    float beds = 0.5 + 0.3 * wave(height, 3.0, 0.0) + 0.2 * wave(height, 8.0, 1.0);
    vec3 color = mix(vec3(0.36, 0.115, 0.05), vec3(0.66, 0.37, 0.17), beds);
    float chalk = wave(height, 5.0, 2.0) * wave(height, 17.0, 0.0);
    color = mix(color, vec3(0.76, 0.60, 0.42), 0.5 * smoothstep(0.3, 0.9, chalk));
    return color * (1.0 + 0.09 * wave(height, 47.0, 0.0) + 0.06 * wave(height, 113.0, 0.0));
}

void main() {
    vec3 n = seen_normal();
    float patches = mottling(grain_position, 23.0) *
                    clamp(1.6 - 0.2 * length(fwidth(grain_position)), 0.0, 1.0);
    float tufts = mottling(grain_position, 211.0) *
                  clamp(1.6 - 2.0 * length(fwidth(grain_position)), 0.0, 1.0);
    float height = view.eye_height + dot(position, view.up) * view.strata_per_step;
    float growth = dot(n, view.up) * mix(0.62, 1.0, openness().x) + 0.05 * (patches + tufts);
    vec3 grass = mix(vec3(0.045, 0.11, 0.03), vec3(0.17, 0.24, 0.05), 0.5 + 0.5 * patches);
    vec3 albedo = mix(rock(height + 0.004 * patches), grass, smoothstep(0.74, 0.8, growth));
    if (vertex_color.a > 0.0)
        albedo = mix(albedo, pow(vertex_color.rgb / max(vertex_color.a, 1e-9), vec3(2.2)),
                     vertex_color.a);
    pixel = lit(albedo * (1.0 + 0.12 * tufts), 0.04, n);
}
