// A floating island of sandstone, hollowed into caverns that stand on pillars.
// bounds: -1 -0.9 -1 1 0.85 1

uniform float caverns = 0.7; // range: 0 1
uniform float peaks = 0.6;   // range: 0 1
uniform float erosion = 0.5; // range: 0 1
uniform int seed = 7;        // range: 0 20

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

float map(vec3 p) {
    // The turn hides the lattice of the noise.
    vec3 q = vec3(0.8 * p.x - 0.6 * p.z, p.y, 0.6 * p.x + 0.8 * p.z);
    float broad = value_noise(2.3 * q + 7.0);
    float columns = value_noise(vec3(6.5, 0.7, 6.5) * p + 3.0);
    float flutes = value_noise(vec3(15.0, 2.0, 15.0) * q);
    float grain = value_noise(vec3(26.0, 34.0, 26.0) * p);
    float radius = length(p.xz);

    // A plateau, with roots of rock below it and towers on its far side.
    float cliffs = 0.7 * (radius - 0.82 + 0.1 * broad - 0.04 * columns + 0.3 * max(p.y + 0.1, 0.0));
    float roots = 0.45 * (-p.y - 0.72 + 0.62 * radius - 0.16 * columns - 0.09 * flutes);
    float ground = p.y - 0.24 - 0.035 * broad;
    float plateau = carve(carve(cliffs, ground, 0.04), roots, 0.05);
    float off_summit = distance(p.xz, vec2(-0.12, -0.16));
    float towers =
        0.1 * (2.3 * off_summit + 1.5 * p.y - 2.0 * peaks - 0.75 * columns - 0.15 * flutes);
    towers =
        carve(towers, abs(p.y - 0.2 - 0.25 * peaks) - 0.05 - 0.3 * peaks + 0.2 * off_summit, 0.03);
    float rock = -carve(-plateau, -max(towers, cliffs), 0.04);

    // The pillars of the cavern are thinnest half way up.
    float storey = (p.y + 0.03 * broad + 0.02) / 0.2;
    float cavern = 0.09 * (1.7 * caverns - 0.5 - columns - 0.25 * flutes - 1.1 * storey * storey);
    rock = carve(rock, cavern, 0.03);

    float ledges = sin(70.0 * p.y + 2.0 * broad) + 0.7 * sin(29.0 * p.y);
    return rock + erosion * (0.007 * ledges + 0.014 * flutes + 0.007 * grain);
}
