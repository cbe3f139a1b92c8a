// Places the vertex of a crossed edge, for all methods. The result depends on the samples around
// the edge alone, and `precise` keeps it the same to the bit in every shader.
#include "compute/march/common/mesh_buffers.glsl"
#include "compute/march/common/samples.glsl"

const int steps_per_edge = 1024;
// Of the gradient. It is no simple fraction, so that integer samples do not tie with it.
const float grazing_slope = 0.2917;

// By its bits, since a driver may assume that there is no NaN.
bool is_finite(int stored) {
    return !samples_are_floats || uint(stored) << 1 < 0xff000000u;
}

// The value times tiny_scale. A subnormal number goes by its bits, which arithmetic may flush.
float magnified(int stored) {
    int magnitude = stored & 0x7fffffff;
    return magnitude >= 1 << 23 ? value_of(stored) * tiny_scale
                                : ldexp(float(stored < 0 ? -magnitude : magnitude), -149 + 64);
}

// Where the level lies between two finite samples, kept off both so that no triangle collapses.
float crossing(int start, int end) {
    vec2 ends = vec2(value_of(start), value_of(end)) * usual_scale;
    vec2 level = job.usual_level;
    if (samples_are_floats && max(abs(ends.x), abs(ends.y)) < usual_scale / tiny_scale) {
        ends = vec2(magnified(start), magnified(end));
        level = job.tiny_level;
    }
    precise float rise = (level.x - ends.x) + level.y;
    precise float steps = rise / (ends.y - ends.x) * float(steps_per_edge);
    return float(clamp(int(roundEven(steps)), 1, steps_per_edge - 1)) / float(steps_per_edge);
}

// A central difference, or a one-sided one beside the border or a sample that is not finite.
// A fetch beyond the border gives an undefined value, which is never used.
float slope(ivec3 p, int here, ivec3 step, int place, int size) {
    int before = sample_at(p - step);
    int after = sample_at(p + step);
    bool has_before = all(bvec2(place > 0, is_finite(before)));
    bool has_after = all(bvec2(place < size - 1, is_finite(after)));
    float scale = mix(usual_scale, usual_scale / 2.0, all(bvec2(has_before, has_after)));
    precise float difference = fma(value_of(mix(here, after, has_after)), scale,
                                   value_of(mix(here, before, has_before)) * -scale);
    return difference;
}

vec3 gradient(ivec3 p, int here) {
    return vec3(slope(p, here, ivec3(1, 0, 0), p.x, job.field_size.x),
                slope(p, here, ivec3(0, 1, 0), p.y, job.field_size.y),
                slope(p, here, ivec3(0, 0, 1), p.z, job.field_size.z));
}

float largest_of(vec3 v) {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

vec3 unit_length(vec3 v) {
    // First by a power of two, made by negating an exponent, or the squares could overflow or
    // vanish.
    precise vec3 w = v * uintBitsToFloat(0x7f800000u & ~floatBitsToUint(largest_of(v)));
    precise vec3 unit = w * inversesqrt(fma(w.x, w.x, fma(w.y, w.y, w.z * w.z)));
    return unit;
}

// A gradient points outward if it rises along the edge as the ends do. Where the edge only grazes
// the surface that is down to chance, and the gradient is right all the same.
bool can_give_normal(vec3 uphill, float rise, int start, int end) {
    const float least_normal_float = 1.1754944e-38;
    precise float change = abs(fma(value_of(end), usual_scale, value_of(start) * -usual_scale));
    bool grazes = max(max(change, -rise), least_normal_float) < grazing_slope * largest_of(uphill);
    return any(bvec2(rise >= least_normal_float, grazes));
}

// `p` is the edge's lower sample, and `zero` the sample at the origin of vertex positions. Choices
// are made by `mix`, which compiles to fewer instructions than branches do.
GridVertex place_vertex(ivec3 p, uint axis, ivec3 zero) {
    bvec3 along = equal(uvec3(axis), uvec3(0, 1, 2));
    ivec3 q = mix(p, p + 1, along);
    int start = sample_at(p);
    int end = sample_at(q);
    vec3 start_gradient = gradient(p, start);
    vec3 end_gradient = gradient(q, end);

    bool is_cap = !all(bvec4(is_in_field(p), is_in_field(q), is_finite(start), is_finite(end)));
    float fraction = mix(crossing(start, end), 0.5, is_cap);
    float outward = mix(-1.0, 1.0, all(bvec2(is_in_field(p), is_inside(key_of(start)))));

    precise vec3 uphill = fma(vec3(fraction), end_gradient, (1.0 - fraction) * start_gradient);
    float upward = mix(-1.0, 1.0, key_of(end) > key_of(start));
    float rise = upward * mix(mix(uphill.z, uphill.y, along.y), uphill.x, along.x);
    bool has_gradient = all(bvec2(!is_cap, can_give_normal(uphill, rise, start, end)));
    return GridVertex(vec3(p - zero) + mix(vec3(0), vec3(fraction), along),
                      outward * mix(mix(vec3(0), vec3(1), along), upward * unit_length(uphill),
                                    bvec3(has_gradient)));
}
