// A ball of gyroid sheet, the lattice that stiffens printed parts.
// bounds: -1 -1 -1 1 1 1
// lipschitz: 1.6

uniform float cells = 3.0;      // range: 1 8
uniform float thickness = 0.05; // range: 0.02 0.2
uniform float grading = 0.0;    // range: -1 1

float map(vec3 p) {
    float frequency = 3.14159265 * cells;
    vec3 q = frequency * p;
    float to_sheet = abs(dot(sin(q), cos(q.yzx))) / (1.5 * frequency);
    float sheet = to_sheet - 0.5 * thickness * (1.0 + 0.7 * grading * p.y);
    float ball = length(p) - 0.96;

    const float rounding = 0.02;
    vec2 outside = vec2(sheet, ball) + rounding;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - rounding;
}
