// The benchmark's fields, on the unit cube.
// bounds: 0 0 0 1 1 1
uniform float periods;

float sphere(vec3 u) {
    return length(u - 0.5) - 0.45;
}

float gyroid(vec3 u) {
    // Whole turns go first, since a GPU's sine is accurate only near zero.
    vec3 q = 6.283185307 * (fract(periods * u + 0.5) - 0.5);
    return dot(sin(q), cos(q.yzx));
}

float white_noise(vec3 u) {
    uint hash = 0u;
    for (int axis = 0; axis < 3; ++axis) {
        hash = (hash ^ uint(u[axis] * 65536.0)) * 0x9e3779b1u;
        hash = (hash ^ hash >> 15) * 0x85ebca6bu;
        hash ^= hash >> 13;
    }
    return float(hash >> 8) / float(1 << 23) - 1.0;
}
