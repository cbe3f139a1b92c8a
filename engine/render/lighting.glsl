#include "engine/render/fragment.glsl"

// The normal of the side that is seen.
vec3 seen_normal() {
    vec3 facet = cross(dFdx(position), dFdy(position));
    return normalize(view.faceted != 0 ? facet : gl_FrontFacing ? normal : -normal);
}

// How open a place is to the sky and to the sun.
vec2 openness() {
    return clamp(exposure.xy / exposure.z, 0.0, 1.0);
}

// A warm sun, a cool sky and a rim of back light. The inside lies in the occluder, which would
// leave it black, so it has a lamp at the eye instead.
vec3 radiance(vec3 albedo, float gloss, vec3 n) {
    vec3 to_eye = normalize(-position);
    float facing = clamp(dot(n, to_eye), 0.0, 1.0);
    float sun = clamp((dot(n, to_sun) + 0.12) / 1.12, 0.0, 1.0);
    if (!gl_FrontFacing)
        return view.back_color * (0.1 + 0.35 * facing + 0.35 * sun);

    vec2 open = openness();
    sun *= mix(0.04, 1.0, open.y * open.y);
    vec3 sky = mix(vec3(0.17, 0.13, 0.11), vec3(0.30, 0.36, 0.48), 0.5 + 0.5 * dot(n, view.up));
    vec3 ambient = (sky + 0.14 * facing) * mix(0.1, 0.9, open.x);
    float glint = pow(max(dot(n, normalize(to_sun + to_eye)), 1e-3), 48.0);
    float rim = pow(1.0 - 0.999 * facing, 3.0) * open.x * (0.55 + 0.45 * n.x);
    return albedo * (ambient + sun * vec3(1.3, 1.16, 0.96)) + gloss * glint * sun +
           (0.05 + 0.3 * gloss) * rim * vec3(0.7, 0.9, 1.3);
}

vec4 lit(vec3 albedo, float gloss, vec3 n) {
    vec3 light = radiance(albedo, gloss, n);
    light *= inversesqrt(1.0 + 0.7 * light * light); // Highlights roll off instead of clipping.
    float fog = smoothstep(0.3, 1.0, length(position) * view.fog_per_step);
    fog *= fog;
    return vec4(pow(mix(light, view.fog_color, fog), vec3(1.0 / 2.2)), seen_opacity());
}
