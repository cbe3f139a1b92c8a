// Drops that circle, merge and part.
// bounds: -1 -1 -1 1 1 1
// lipschitz: 1

uniform float time = 0.0;  // range: 0 60
uniform int balls = 10;    // range: 1 24
uniform float size = 0.19; // range: 0.08 0.25
uniform float blend = 0.5; // range: 0.1 1

float map(vec3 p) {
    // A soft minimum of the distances to the balls.
    float sharpness = 8.0 / blend;
    float sum = 1e-30;
    for (int i = 0; i < balls; ++i) {
        float k = float(i + 1);
        vec3 speed = 0.4 + 0.7 * fract(k * vec3(0.819, 0.671, 0.550));
        vec3 center = 0.58 * sin(speed * time + k * vec3(2.4, 4.1, 0.9));
        float radius = size * (0.75 + 0.6 * fract(0.618 * k));
        sum += exp(-sharpness * (distance(p, center) - radius));
    }
    return -log(sum) / sharpness;
}
