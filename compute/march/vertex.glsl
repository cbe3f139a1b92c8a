// Places the vertex of a crossed edge, for all methods. The result depends on the samples around
// the edge alone, and `precise` keeps it the same to the bit in every shader.
#include "compute/march/samples.glsl"

layout(std430) restrict writeonly buffer Vertices {
    vec2 vertex_pairs[]; // Three for each vertex; a vec3 would be padded.
};

const int steps_per_edge = 1024;

struct Vertex {
    vec3 position;
    vec3 normal;
};

bool is_finite(float value) {
#if defined(UNSIGNED_SAMPLES) || defined(SIGNED_SAMPLES)
    return true;
#else
    return (floatBitsToUint(value) & 0x7f800000u) != 0x7f800000u;
#endif
}

float value_at(ivec3 p) {
    return float(texelFetch(samples, p, 0).x);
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

// A central difference, or a one-sided one beside the border or a sample that is not finite.
float slope(ivec3 p, float here, int axis) {
    ivec3 before_at = p;
    ivec3 after_at = p;
    before_at[axis] = max(p[axis] - 1, 0);
    after_at[axis] = min(p[axis] + 1, job.field_size[axis] - 1);
    float before = value_at(before_at);
    float after = value_at(after_at);
    bool is_central =
        after_at[axis] - before_at[axis] == 2 && is_finite(before) && is_finite(after);
    float scale = is_central ? usual_scale / 2.0 : usual_scale;
    precise float difference =
        (is_finite(after) ? after : here) * scale - (is_finite(before) ? before : here) * scale;
    return difference;
}

vec3 gradient(ivec3 p, float here) {
    return vec3(slope(p, here, 0), slope(p, here, 1), slope(p, here, 2));
}

// `p` is the edge's lower sample, and `zero` the sample at the origin of vertex positions.
Vertex place_vertex(ivec3 p, uint axis, ivec3 zero) {
    ivec3 along = ivec3(equal(uvec3(axis), uvec3(0, 1, 2)));
    ivec3 start_at = clamp_to_field(p);
    ivec3 end_at = clamp_to_field(p + along);
    float start = value_at(start_at);
    float end = value_at(end_at);
    vec3 start_gradient = gradient(start_at, start);
    vec3 end_gradient = gradient(end_at, end);

    float outward = start_at == p && is_inside(key_at(start_at)) ? 1.0 : -1.0;
    Vertex vertex = Vertex(vec3(p - zero) + 0.5 * vec3(along), outward * vec3(along));
    if (start_at == end_at || !is_finite(start) || !is_finite(end))
        return vertex;

    float fraction = crossing(start, end);
    vertex.position = vec3(p - zero) + fraction * vec3(along);

    precise vec3 uphill = (1.0 - fraction) * start_gradient + fraction * end_gradient;
    float rise = axis == 0u ? uphill.x : axis == 1u ? uphill.y : uphill.z;
    const float least_normal_float = 1.1754944e-38;
    if ((end > start ? rise : -rise) >= least_normal_float) {
        // Shrink to about unit length first, or the squares could overflow or vanish.
        int exponent;
        frexp(max(abs(uphill.x), max(abs(uphill.y), abs(uphill.z))), exponent);
        precise vec3 direction = uphill * ldexp(outward * sign(rise), clamp(-exponent, -126, 126));
        precise vec3 squares = direction * direction;
        precise vec3 normal = direction * inversesqrt(squares.x + squares.y + squares.z);
        vertex.normal = normal;
    }
    return vertex;
}

void store_vertex(uint slot, Vertex vertex) {
    vertex_pairs[3u * slot] = vertex.position.xy;
    vertex_pairs[3u * slot + 1u] = vec2(vertex.position.z, vertex.normal.x);
    vertex_pairs[3u * slot + 2u] = vertex.normal.yz;
}
