// The ground of sculpt mode: mesas and canyons between far hills, the same in kind at any distance
// from the origin. Saved worlds open only on this very code, so a new landscape needs a new file.

float corner_value(ivec3 corner) {
    uvec3 v = uvec3(corner) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint bits = (v.x ^ v.y ^ v.z) * 1597334673u;
    return float((bits ^ bits >> 16) * 2246822519u >> 16) / 32767.5 - 1.0;
}

float layer_value(ivec3 corner, vec2 t) {
    vec2 near = vec2(corner_value(corner), corner_value(corner + ivec3(1, 0, 0)));
    vec2 far = vec2(corner_value(corner + ivec3(0, 0, 1)), corner_value(corner + ivec3(1, 0, 1)));
    vec2 sides = mix(near, far, t.y);
    return mix(sides.x, sides.y, t.x);
}

// From -1 to 1, on a lattice of cells 2^bits samples wide. Only the place within a cell is a float.
float swell(ivec3 p, ivec3 bits) {
    vec3 t = smoothstep(0.0, 1.0, vec3(p & (ivec3(1) << bits) - 1) / vec3(ivec3(1) << bits));
    return mix(layer_value(p >> bits, t.xz), layer_value((p >> bits) + ivec3(0, 1, 0), t.xz), t.y);
}

float level_swell(ivec3 p, int bits) {
    vec2 t = smoothstep(0.0, 1.0, vec2(p.xz & (1 << bits) - 1) / float(1 << bits));
    return layer_value(ivec3(p.x, 0, p.z) >> bits, t);
}

float fill(ivec3 chunk_origin, vec3 local, out uint material) {
    const uint strata = 0u, scree = 1u, granite = 2u, sand = 3u, snow = 4u;
    ivec3 p = chunk_origin + ivec3(local);
    ivec3 turned = ivec3(p.x + p.z, p.y, p.x - p.z); // Hides the lattice.

    float range = smoothstep(
        0.05, 1.0, 0.8 * level_swell(turned + 174000, 11) + 0.3 * level_swell(p + 700, 9));
    float ridges = 1.0 - abs(level_swell(turned + 90, 8) + 0.4 * level_swell(p + 40, 7));
    float base = range * (150.0 + 130.0 * ridges);
    float land = 0.7 * level_swell(p, 6) + 0.4 * swell(turned + 11, ivec3(5, 7, 5));
    float grain = 0.0;
    if (isomarch_step < 4) { // Coarser samples would only alias it.
        land += 0.09 * swell(p + 5, ivec3(3, 4, 3));
        grain = 0.5 * swell(turned, ivec3(3, 1, 3));
    }
    float mesas = 13.0 * smoothstep(0.0, 0.16, land) + 12.0 * smoothstep(0.38, 0.52, land);
    float depth = base - 12.0 + 5.0 * land + mesas * (1.0 - 0.8 * range) - float(p.y) - grain;

    float height = base + 20.0 * land;
    material = height > 170.0 ? snow : height > 100.0 ? granite : height > 85.0 ? scree : strata;
    if (base < 1.0 && land < -0.5 && depth < 2.0 * float(isomarch_step))
        material = sand;
    return -0.5 * depth;
}
