// Rolling ground with tunnels down to 60 m, for a spacing of 0.5 m.

float lattice_value(ivec3 corner) {
    uvec3 v = uvec3(corner) * uvec3(1597334673u, 3812015801u, 2798796415u);
    uint bits = (v.x ^ v.y ^ v.z) * 1597334673u;
    return float((bits ^ bits >> 16) * 2246822519u >> 16) / 32767.5 - 1.0;
}

float in_plane(ivec3 corner, vec2 t) {
    return mix(
        mix(lattice_value(corner), lattice_value(corner + ivec3(1, 0, 0)), t.x),
        mix(lattice_value(corner + ivec3(0, 0, 1)), lattice_value(corner + ivec3(1, 0, 1)), t.x),
        t.y);
}

vec3 eased(ivec3 p, int bits) {
    return smoothstep(0.0, 1.0, vec3(p & (1 << bits) - 1) / float(1 << bits));
}

float noise_2d(ivec3 p, int bits) {
    return in_plane(ivec3(p.x, 0, p.z) >> bits, eased(p, bits).xz);
}

float noise_3d(ivec3 p, int bits) {
    vec3 t = eased(p, bits);
    return mix(in_plane(p >> bits, t.xz), in_plane((p >> bits) + ivec3(0, 1, 0), t.xz), t.y);
}

float fill(ivec3 chunk_origin, vec3 local, out uint material) {
    ivec3 p = chunk_origin + ivec3(local);
    float depth =
        80.0 * noise_2d(p, 10) + 24.0 * noise_2d(p + 99, 8) + 5.0 * noise_2d(p + 7, 5) - float(p.y);
    float to_tunnel = 40.0 * length(vec2(noise_3d(p + 1000, 6), noise_3d(p.zyx + 2021, 6))) - 6.0;
    material = depth < 2.0 * float(isomarch_step) ? 0u : depth < 20.0 ? 1u : 2u;
    return max(-depth, -max(to_tunnel, depth - 120.0));
}
