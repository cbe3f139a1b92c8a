#version 450
// Applies an edit to every copy of the samples that it reaches. A place is relative to the first of
// those. The copies of a sample have the same place and value, so they stay identical.
#include "engine/terrain/layout.glsl"
#include "engine/terrain/piece_pass.glsl"

layout(std140, binding = stamp_binding) uniform StampBlock {
    Stamp stamp;
};
layout(binding = piece_source_unit, r32i) readonly uniform iimage2DArray before_smoothing;
layout(binding = shape_unit, r32i) readonly uniform iimage2DArray shape;

bool is_nan(float value) {
    return (floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u;
}

float nan_as_air(float value) {
    return is_nan(value) ? distance_band : value;
}

float within_band(float value) {
    return clamp(nan_as_air(value), -distance_band, distance_band);
}

float brush_distance(ivec3 place) {
    vec3 p =
        (vec3(place) - stamp.center) * mat3(stamp.axes.x.xyz, stamp.axes.y.xyz, stamp.axes.z.xyz);
    vec3 beyond = abs(p) - stamp.half_size;
    float to_box = length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    if (stamp.shape_scale == 0.0)
        return to_box - stamp.radius;
    float to_shape = intBitsToFloat(imageLoad(shape, place).x);
    return max(to_box, is_nan(to_shape) ? distance_band : to_shape * stamp.shape_scale);
}

// Beyond the band earlier edits have left steps in the field, which must not pull at the surface.
float blurred(ivec3 place) {
    float sum = 0.0;
    for (int tap = 0; tap < 27; ++tap) {
        ivec3 offset = ivec3(tap % 3, tap / 3 % 3, tap / 9) - 1;
        ivec3 weights = 2 - abs(offset);
        float value = intBitsToFloat(
            imageLoad(before_smoothing, clamp(place + offset, ivec3(0), stamp.size - 1)).x);
        sum += float(weights.x * weights.y * weights.z) * within_band(value);
    }
    return sum / 64.0;
}

void main() {
    ivec3 texel, place;
    if (!take_piece_texel(texel, place))
        return;
    float to_brush = brush_distance(place);
    if (to_brush >= (stamp.mode == stamp_smooths ? 0.0 : distance_band))
        return;

    float old = nan_as_air(intBitsToFloat(imageLoad(isomarch_destination, texel).x));
    float share = stamp.strength;
    float result = stamp.mode == stamp_adds ? min(old, to_brush) : max(old, -to_brush);
    if (stamp.mode == stamp_smooths) {
        result = blurred(place);
        share *= min(-to_brush / distance_band, 1.0);
    }
    if (result == old || share == 0.0)
        return;
    if (share < 1.0)
        result = mix(within_band(old), within_band(result), share);
    imageStore(isomarch_destination, texel, ivec4(floatBitsToInt(result)));
}
