// Places the vertex of a crossed edge, for all methods. The result depends on the samples around
// the edge alone, and `precise` keeps it the same to the bit in every shader.
#include "compute/march/common/mesh_buffers.glsl"
#include "compute/march/common/samples.glsl"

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
    vec2 level = usual_level;
    if (samples_are_floats && max(abs(ends.x), abs(ends.y)) < usual_scale / tiny_scale) {
        ends = vec2(magnified(start), magnified(end));
        level = tiny_level;
    }
    precise float rise = (level.x - ends.x) + level.y;
    precise float steps = rise / (ends.y - ends.x) * float(steps_per_edge);
    return float(clamp(int(roundEven(steps)), 1, steps_per_edge - 1)) / float(steps_per_edge);
}

// A sample, and its neighbours along each axis. Those beyond the border are undefined.
struct Star {
    ivec3 before;
    int here;
    ivec3 after;
};

// The stars at both ends of an edge. The texture unit sets the pace, so two squares bring six of
// their twelve samples.
void fetch_stars(ivec3 p, ivec3 q, bvec3 along, out Star start, out Star end) {
    ivec4 up_to_p = square_at(vec3(p - ivec3(1, 1, 0)));
    ivec4 from_q = square_at(vec3(q));
    start.here = up_to_p.w;
    end.here = from_q.x;
    start.before = ivec3(up_to_p.zy, sample_at(p - ivec3(0, 0, 1)));
    end.after = ivec3(from_q.yz, sample_at(q + ivec3(0, 0, 1)));

    ivec3 first_across = ivec3(!along.x, along.x, 0);
    ivec3 second_across = ivec3(0, along.z, !along.z);
    ivec2 after_p = ivec2(sample_at(p + first_across), sample_at(p + second_across));
    ivec2 before_q = ivec2(sample_at(q - first_across), sample_at(q - second_across));
    start.after = mix(mix(after_p.xyy, after_p.xxy, along.xxx), ivec3(end.here), along);
    end.before = mix(mix(before_q.xyy, before_q.xxy, along.xxx), ivec3(start.here), along);
}

// A central difference, or a one-sided one beside the border or a sample that is not finite.
float slope(int before, int here, int after, int place, int size) {
    bool has_before = all(bvec2(place > 0, is_finite(before)));
    bool has_after = all(bvec2(place < size - 1, is_finite(after)));
    float scale = mix(usual_scale, usual_scale / 2.0, all(bvec2(has_before, has_after)));
    precise float difference = fma(value_of(mix(here, after, has_after)), scale,
                                   value_of(mix(here, before, has_before)) * -scale);
    return difference;
}

vec3 gradient(ivec3 p, Star star) {
    return vec3(slope(star.before.x, star.here, star.after.x, p.x, job.field_size.x),
                slope(star.before.y, star.here, star.after.y, p.y, job.field_size.y),
                slope(star.before.z, star.here, star.after.z, p.z, job.field_size.z));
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
    Star at_start, at_end;
    fetch_stars(p, q, along, at_start, at_end);
    int start = at_start.here;
    int end = at_end.here;
    vec3 start_gradient = gradient(p, at_start);
    vec3 end_gradient = gradient(q, at_end);

    bool is_cap = !all(bvec4(is_in_field(p), is_in_field(q), is_finite(start), is_finite(end)));
    float fraction = mix(crossing(start, end), 0.5, is_cap);
    // At the field's end the sample is not asked, since it may have been skipped.
    bool starts_inside = any(bvec2(!is_in_field(q), is_inside(key_of(start))));
    float outward = mix(-1.0, 1.0, all(bvec2(is_in_field(p), starts_inside)));

    precise vec3 uphill = fma(vec3(fraction), end_gradient, (1.0 - fraction) * start_gradient);
    float upward = mix(-1.0, 1.0, key_of(end) > key_of(start));
    float rise = upward * mix(mix(uphill.z, uphill.y, along.y), uphill.x, along.x);
    bool has_gradient = all(bvec2(!is_cap, can_give_normal(uphill, rise, start, end)));
    return GridVertex(vec3(p - zero) + mix(vec3(0), vec3(fraction), along),
                      outward * mix(mix(vec3(0), vec3(1), along), upward * unit_length(uphill),
                                    bvec3(has_gradient)));
}
