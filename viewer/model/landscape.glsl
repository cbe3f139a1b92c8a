// The ground of sculpt mode: mesas and canyons, the same in kind at any distance from the origin.

float corner_value(ivec3 corner) {
    uvec3 v = uvec3(corner) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint bits = (v.x ^ v.y ^ v.z) * 1597334673u;
    return float((bits ^ bits >> 16) * 2246822519u >> 16) / 32767.5 - 1.0;
}

// From -1 to 1, on a lattice of cells 2^bits samples wide. Only the place within a cell is a float.
float swell(ivec3 p, ivec3 bits) {
    vec3 t = smoothstep(0.0, 1.0, vec3(p & (ivec3(1) << bits) - 1) / vec3(ivec3(1) << bits));
    float sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        ivec3 side = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weight = mix(1.0 - t, t, vec3(side));
        sum += weight.x * weight.y * weight.z * corner_value((p >> bits) + side);
    }
    return sum;
}

float fill(ivec3 chunk_origin, vec3 local) {
    ivec3 p = chunk_origin + ivec3(local);
    ivec3 turned = ivec3(p.x + p.z, p.y, p.x - p.z); // Hides the lattice.
    float land = 0.7 * swell(ivec3(p.x, 0, p.z), ivec3(6)) +
                 0.4 * swell(turned + 11, ivec3(5, 7, 5)) + 0.09 * swell(p + 5, ivec3(3, 4, 3));
    float height = -12.0 + 5.0 * land + 13.0 * smoothstep(0.0, 0.16, land) +
                   12.0 * smoothstep(0.38, 0.52, land);
    return 0.5 * (float(p.y) - height) + 0.25 * swell(turned, ivec3(3, 1, 3));
}
