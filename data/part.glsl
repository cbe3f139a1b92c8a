// A flanged bearing housing in millimetres, by constructive solid geometry.
// bounds: -52 -4 -52 52 48 52
// lipschitz: 3.2 (each rounded joint adds the squares of two slopes)

uniform float bore = 30.0;  // range: 10 38
uniform int bolts = 6;      // range: 3 10
uniform float fillet = 3.0; // range: 0.5 6
uniform bool ribs = true;

// Shapes are outlines in a plane, pulled along or turned around the y axis.
float rectangle(vec2 p, vec2 lower, vec2 upper, float rounding) {
    vec2 outside = max(lower - p, p - upper) + rounding;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - rounding;
}

float weld(float a, float b, float radius) {
    return max(radius, min(a, b)) - length(max(radius - vec2(a, b), 0.0));
}

float cut(float solid, float tool) {
    return -weld(-solid, tool, 0.9);
}

// Turns a point into the sector around the x axis, so that one feature there repeats.
vec2 in_sector(vec2 p, float offset) {
    float sector = 6.2831853 / float(bolts);
    float angle = (fract(atan(p.y, p.x + 1e-9) / sector + offset) - 0.5) * sector;
    return length(p) * vec2(cos(angle), sin(angle));
}

float map(vec3 p) {
    vec2 profile = vec2(length(p.xz), p.y);
    float flange = rectangle(profile, vec2(-9.0, 0.0), vec2(49.0, 9.0), 1.5);
    float hub = rectangle(profile, vec2(-9.0, 0.0), vec2(24.0, 44.0), 1.5);
    float body = weld(flange, hub, fillet);

    if (ribs) {
        vec2 rib = in_sector(p.xz, 0.0);
        float wedge = max(dot(vec2(rib.x - 45.0, p.y - 7.0), vec2(0.75, 0.66)), 7.0 - p.y);
        body = weld(body, cut(max(wedge, p.y - 36.0), 2.2 - abs(rib.y)), 0.5 * fillet);
    }
    body = max(body, -p.y);

    vec2 bolt = vec2(distance(in_sector(p.xz, 0.5), vec2(39.0, 0.0)), p.y);
    body = cut(body, bolt.x - 3.4);
    body = cut(body, rectangle(bolt, vec2(-9.0, 6.0), vec2(6.0, 20.0), 0.0));
    body = cut(body, profile.x - 0.5 * bore);
    body = cut(body, rectangle(profile, vec2(-9.0, 37.0), vec2(0.5 * bore + 2.5, 60.0), 0.0));
    body = cut(body, rectangle(p.xz, vec2(-3.0, -0.5 * bore - 2.5), vec2(3.0, 0.0), 0.5));
    return cut(body, distance(profile, vec2(24.0, 39.0)) - 1.4);
}
