// Places the vertex of a crossed edge, for all methods. The result depends on the samples around
// the edge alone, and `precise` keeps it the same to the bit in every shader.
#include "compute/march/clamped_samples.glsl"

layout(std430) restrict writeonly buffer Vertices {
    vec2 vertex_pairs[]; // Three for each vertex; a vec3 would be padded.
};

const int steps_per_edge = 1024;

struct Vertex {
    vec3 position;
    vec3 normal;
};

bool is_finite(float value) {
#ifdef FCMP
    return !samples_are_floats || abs(value) <= 3.402823466e38;
#else
    return !samples_are_floats || (floatBitsToUint(value) & 0x7f800000u) != 0x7f800000u;
#endif
}

bvec3 is_finite(vec3 values) {
    return bvec3(is_finite(values.x), is_finite(values.y), is_finite(values.z));
}

float value_at(vec3 coordinates) {
#ifdef ONE_FETCH
    return coordinates.x + coordinates.y * coordinates.z;
#else
    return value_of(clamped_sample(coordinates));
#endif
}

// The value times tiny_scale. A subnormal number goes by its bits, which arithmetic may flush.
float magnified(float value) {
    int magnitude = floatBitsToInt(value) & 0x7fffffff;
    if (magnitude >= 1 << 23)
        return value * tiny_scale;
    return ldexp(float(floatBitsToInt(value) < 0 ? -magnitude : magnitude), -149 + 64);
}

// Where the level lies between two finite values, kept off both so that no triangle collapses.
float crossing(float start, float end) {
    vec2 ends = vec2(start, end) * usual_scale;
    vec2 level = job.usual_level;
    if (max(abs(start), abs(end)) < 1.0 / tiny_scale) {
        ends = vec2(magnified(start), magnified(end));
        level = job.tiny_level;
    }
    precise float rise = (level.x - ends.x) + level.y;
    precise float steps = rise / (ends.y - ends.x) * float(steps_per_edge);
    return float(clamp(int(roundEven(steps)), 1, steps_per_edge - 1)) / float(steps_per_edge);
}

// Central differences, or one-sided ones beside the border or a sample that is not finite.
vec3 gradient(vec3 before, float here, vec3 after, bvec3 at_border) {
    vec3 scale = mix(vec3(usual_scale / 2.0), vec3(usual_scale), at_border);
#ifndef NO_SANITY
    scale = mix(vec3(usual_scale), scale, is_finite(before));
    scale = mix(vec3(usual_scale), scale, is_finite(after));
    before = mix(vec3(here), before, is_finite(before));
    after = mix(vec3(here), after, is_finite(after));
#endif
    precise vec3 difference = after * scale - before * scale;
    return difference;
}

#ifdef OFFSETS
#define NEAR(x, y) value_of(as_samples(texelFetchOffset(samples, p, 0, ivec2(x, y))).x)
bvec3 both(bvec3 a, bvec3 b) {
    return mix(bvec3(false), b, a);
}
vec3 gradient_at(ivec3 p, float here) {
    vec3 before = vec3(NEAR(-1, 0), NEAR(0, -1), value_of(sample_at(p - ivec3(0, 0, 1))));
    vec3 after = vec3(NEAR(1, 0), NEAR(0, 1), value_of(sample_at(p + ivec3(0, 0, 1))));
    bvec3 has_before = both(greaterThan(p, ivec3(0)), is_finite(before));
    bvec3 has_after = both(lessThan(p, job.field_size - 1), is_finite(after));
    vec3 scale = mix(vec3(usual_scale), vec3(usual_scale / 2.0), both(has_before, has_after));
    precise vec3 difference =
        fma(mix(vec3(here), after, has_after), scale, -scale * mix(vec3(here), before, has_before));
    return difference;
}
#endif
// `p` is the edge's lower sample, and `zero` the sample at the origin of vertex positions.
Vertex place_vertex(ivec3 p, uint axis, ivec3 zero) {
#ifdef OFFSETS
    bvec3 on_axis = equal(uvec3(axis), uvec3(0, 1, 2));
    ivec3 q = p + ivec3(on_axis);
    float start = value_of(sample_at(p));
    float end = value_of(sample_at(q));
    vec3 start_gradient = gradient_at(p, start);
    vec3 end_gradient = gradient_at(q, end);
    bool has_start = is_in_field(p);
    float outward = mix(-1.0, 1.0, all(bvec2(has_start, is_inside(key_at(p)))));
    bool is_cap = !all(bvec4(has_start, is_in_field(q), is_finite(start), is_finite(end)));
    float fraction = mix(crossing(start, end), 0.5, is_cap);
    precise vec3 uphill = fma(vec3(fraction), end_gradient, (1.0 - fraction) * start_gradient);
    float rise = mix(mix(uphill.z, uphill.y, on_axis.y), uphill.x, on_axis.x);
    float up = mix(-1.0, 1.0, end > start);
    float largest = max(abs(uphill.x), max(abs(uphill.y), abs(uphill.z)));
    precise vec3 direction = uphill * uintBitsToFloat(0x7f800000u & ~floatBitsToUint(largest));
    precise vec3 normal =
        direction * (up * outward *
                     inversesqrt(fma(direction.x, direction.x,
                                     fma(direction.y, direction.y, direction.z * direction.z))));
    return Vertex(vec3(p - zero) + mix(vec3(0), vec3(fraction), on_axis),
                  mix(mix(vec3(0), vec3(outward), on_axis), normal,
                      bvec3(all(bvec2(!is_cap, rise * up >= 1.1754944e-38)))));
#else
    vec3 along = vec3(equal(uvec3(axis), uvec3(0, 1, 2)));
    // The edge's axis, and the two across it. What follows is in this frame.
    mat3 axes = mat3(along, along.zxy, along.yzx);
    mat3 steps = mat3(along * coordinates_per_step(), along.zxy * coordinates_per_step(),
                      along.yzx * coordinates_per_step());
    vec3 start_at = coordinates_of(vec3(p));
    vec3 end_at = start_at + steps[0];
    float start = value_at(start_at);
    float end = value_at(end_at);

    vec3 behind = vec3(p) * axes;
    vec3 ahead = vec3(job.field_size - 1) * axes - behind;
    bvec2 side_border = equal(min(behind.yz, ahead.yz), vec2(0));
    vec3 start_gradient =
        gradient(vec3(value_at(start_at - steps[0]), value_at(start_at - steps[1]),
                      value_at(start_at - steps[2])),
                 start, vec3(end, value_at(start_at + steps[1]), value_at(start_at + steps[2])),
                 bvec3(behind.x == 0.0, side_border));
    vec3 end_gradient = gradient(
        vec3(start, value_at(end_at - steps[1]), value_at(end_at - steps[2])), end,
        vec3(value_at(end_at + steps[0]), value_at(end_at + steps[1]), value_at(end_at + steps[2])),
        bvec3(ahead.x == 1.0, side_border));

    float outward = behind.x >= 0.0 && is_inside(key_of(clamped_sample(start_at))) ? 1.0 : -1.0;
    bool is_cap = behind.x < 0.0 || ahead.x < 1.0 || !is_finite(start) || !is_finite(end);
    float fraction = is_cap ? 0.5 : crossing(start, end);
    Vertex vertex = Vertex(vec3(p - zero) + fraction * along, outward * along);

    precise vec3 uphill = (1.0 - fraction) * start_gradient + fraction * end_gradient;
    const float least_normal_float = 1.1754944e-38;
    if (!is_cap && (end > start ? uphill.x : -uphill.x) >= least_normal_float) {
        // Shrink to about unit length first, or the squares could overflow or vanish. The factor is
        // a power of two, made by negating the largest component's exponent.
        float largest = max(abs(uphill.x), max(abs(uphill.y), abs(uphill.z)));
        float shrink = uintBitsToFloat(0x7f800000u & ~floatBitsToUint(largest));
        precise vec3 direction = uphill * shrink;
        precise vec3 squares = direction * direction;
        precise vec3 normal = direction * ((end > start ? outward : -outward) *
                                           inversesqrt(squares.x + squares.y + squares.z));
        vertex.normal =
            mix(mix(normal.yzx, normal.zxy, bvec3(axis == 1u)), normal, bvec3(axis == 0u));
    }
    return vertex;
#endif
}

void store_vertex(uint slot, Vertex vertex) {
    vertex_pairs[3u * slot] = vertex.position.xy;
    vertex_pairs[3u * slot + 1u] = vec2(vertex.position.z, vertex.normal.x);
    vertex_pairs[3u * slot + 2u] = vertex.normal.yz;
}
