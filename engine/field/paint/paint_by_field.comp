#version 450
// Colours vertices by a field's values, as engine/geometry/volume/color_by.cpp does on the CPU.
#include "compute/march/common/samples.glsl"
#include "engine/field/paint/painted_vertex.glsl"

layout(std430) restrict readonly buffer ColorScale {
    vec4 without_value;
    vec4 stops[]; // A colour and its value, in ascending order.
};

uniform vec2 slope_and_intercept;
uniform bool takes_nearest;
uniform int channel; // The one that this field gives, or -1 for all.

const float reach_beyond = 0.501;
const float tie_break = 4e-4;

vec3 nearest_to(vec3 place) {
    return floor(place + 0.5 -
                 tie_break * sign(mat3(isomarch_to_source) * isomarch_vertex_member(1u)));
}

// False if a NaN has weight. That goes by its bits, since a driver may assume that there is none.
bool blend_at(vec3 place, out float stored) {
    ivec3 low = ivec3(place);
    vec3 fraction = place - vec3(low);
    bool has_value = true;
    stored = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 offset = ivec3(corner) >> ivec3(0, 1, 2) & 1;
        vec3 weights = mix(1.0 - fraction, fraction, bvec3(offset));
        float weight = weights.x * weights.y * weights.z;
        if (weight > 0.0) {
            int bits = sample_at(low + offset);
            has_value = has_value && !(samples_are_floats && is_missing(key_of(bits)));
            stored += weight * value_of(bits);
        }
    }
    return has_value;
}

vec3 color_of(float value) {
    int below = 0;
    int above = stops.length() - 1;
    if (value >= stops[above].w)
        return stops[above].rgb;
    if (value < stops[below].w)
        return stops[below].rgb;
    while (above - below > 1) {
        int middle = (below + above) / 2;
        if (stops[middle].w <= value)
            below = middle;
        else
            above = middle;
    }
    return mix(stops[below].rgb, stops[above].rgb,
               (value - stops[below].w) / (stops[above].w - stops[below].w));
}

void main() {
    vec3 place;
    if (!isomarch_take_vertex(place))
        return;
    vec3 within = clamp(place, vec3(0.0), vec3(job.field_size - 1));
    vec4 painted = channel > 0 ? isomarch_colors[gl_GlobalInvocationID.x] : vec4(0.0);
    float stored;
    bool has_value = blend_at(takes_nearest ? nearest_to(within) : within, stored) &&
                     all(lessThan(abs(place - within), vec3(reach_beyond))) &&
                     floatBitsToInt(painted.w) != floatBitsToInt(without_value.w);
    float value = stored * slope_and_intercept.x + slope_and_intercept.y;
    if (!has_value)
        painted = without_value;
    else if (channel < 0)
        painted = vec4(color_of(value), value);
    else
        painted = vec4(mix(painted.rgb, color_of(value), equal(ivec3(0, 1, 2), ivec3(channel))),
                       painted.w + value / 3.0);
    isomarch_colors[gl_GlobalInvocationID.x] = painted;
}
