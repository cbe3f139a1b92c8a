// A floating island of sandstone, hollowed into caverns that stand on pillars.
// bounds: -1 -0.8 -1 1 0.7 1

uniform float caverns = 0.55; // range: 0 1
uniform float peaks = 0.6;    // range: 0 1
uniform float erosion = 0.5;  // range: 0 1
uniform int seed = 3;         // range: 0 20

// Integer arithmetic, so that every GPU finds the same island.
float random(ivec3 cell) {
    uint bits = uint(cell.x) * 73856093u ^ uint(cell.y) * 19349663u ^ uint(cell.z) * 83492791u;
    bits += uint(seed) * 2654435761u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    bits = (bits ^ bits >> 13) * 3266489917u;
    return float(bits >> 8) / 8388608.0 - 1.0;
}

// Smooth, from -1 to 1, with features about one unit across.
float value_noise(vec3 p) {
    ivec3 cell = ivec3(floor(p));
    vec3 t = fract(p);
    t = t * t * (3.0 - 2.0 * t);
    vec4 along_x;
    for (int i = 0; i < 4; ++i) {
        ivec3 corner = cell + ivec3(0, i & 1, i >> 1);
        along_x[i] = mix(random(corner), random(corner + ivec3(1, 0, 0)), t.x);
    }
    vec2 along_y = mix(along_x.xz, along_x.yw, t.y);
    return mix(along_y.x, along_y.y, t.z);
}

// The common part of two shapes, with the edge rounded.
float carve(float a, float b, float radius) {
    float blend = max(radius - abs(a - b), 0.0);
    return max(a, b) + blend * blend / (4.0 * radius);
}

// A storey of caves between two heights. Its pillars are thinnest half way up.
float cavern(float height, float middle, float half_height, float pillars) {
    float y = (height - middle) / half_height;
    return 0.09 * (1.5 * caverns - 0.45 - pillars - y * y);
}

float map(vec3 p) {
    // The turn hides the lattice of the noise.
    vec3 q = vec3(0.8 * p.x - 0.6 * p.z, p.y, 0.6 * p.x + 0.8 * p.z);
    float broad = value_noise(2.1 * q + 7.0);
    float columns = value_noise(vec3(5.5, 0.9, 5.5) * p + 3.0);
    float flutes = value_noise(vec3(13.0, 2.2, 13.0) * q);
    float grain = value_noise(vec3(24.0, 30.0, 24.0) * p);
    float radius = length(p.xz);

    float cliffs =
        0.7 * (radius - 0.8 + 0.11 * broad - 0.05 * columns + 0.22 * max(p.y + 0.1, 0.0));
    float summit = smoothstep(0.62, 0.1, length(p.xz - vec2(-0.22, -0.25)) - 0.2 * columns);
    float top = p.y - 0.15 - 0.04 * broad - 0.02 * columns - 0.5 * peaks * summit;
    float roots = 0.6 * (-p.y - 0.64 + 0.5 * radius - 0.1 * columns - 0.06 * flutes);
    float rock = carve(carve(cliffs, top, 0.05), roots, 0.06);

    float height = p.y + 0.04 * broad;
    rock = carve(rock, cavern(height, -0.03, 0.17, columns + 0.22 * flutes), 0.04);
    rock = carve(rock, cavern(height, 0.3, 0.09, 0.45 - 0.8 * columns + 0.25 * flutes), 0.03);

    float ledges = sin(62.0 * p.y + 2.0 * broad) + 0.6 * sin(27.0 * p.y);
    return rock + erosion * (0.009 * ledges + 0.018 * flutes + 0.007 * grain);
}
