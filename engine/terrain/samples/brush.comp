#version 450
// Applies an edit to every copy of the samples that it reaches. A place is relative to the first of
// those. The copies of a sample have the same place and value, so they stay identical.
#include "engine/terrain/layout.glsl"
#include "engine/terrain/samples/piece_pass.glsl"

layout(std430) restrict readonly buffer Stamps {
    Stamp stamps[]; // By a piece's number.
};
layout(binding = piece_source_unit, r32i) readonly uniform iimage2DArray before_smoothing;
layout(binding = shape_unit, r32i) readonly uniform iimage2DArray shape;

Stamp stamp;

bool is_nan(float value) {
    return (floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u;
}

// In steps of the stamp's level. NaN is air.
float value_in(int stored) {
#ifdef MATERIALS
    return intBitsToFloat(stored & ~int(piece_material_bits)) / stamp.step;
#else
    return is_nan(intBitsToFloat(stored)) ? distance_band : intBitsToFloat(stored);
#endif
}

float within_band(float value) {
    return clamp(value, -distance_band, distance_band);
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
        int stored = imageLoad(before_smoothing, clamp(place + offset, ivec3(0), stamp.size - 1)).x;
        sum += float(weights.x * weights.y * weights.z) * within_band(value_in(stored));
    }
    return sum / 64.0;
}

float edited(float old, float to_brush, ivec3 place) {
    float share = stamp.strength;
    float result = old;
    if (stamp.mode == stamp_adds) {
        result = min(old, to_brush);
    } else if (stamp.mode == stamp_subtracts) {
        result = max(old, -to_brush);
    } else if (stamp.mode != stamp_paints && to_brush < 0.0) {
        share *= min(-to_brush * stamp.step / distance_band, 1.0);
        result = stamp.mode == stamp_smooths ? blurred(place) : dot(stamp.plane, vec4(place, 1.0));
    }
    // Deep air stays as it is, and so does deep rock.
    if (within_band(result) == within_band(old) || share == 0.0)
        return old;
    return share < 1.0 ? mix(within_band(old), within_band(result), share) : result;
}

#ifdef MATERIALS
layout(std430) restrict buffer Removed {
    uint removed[material_count];
};

int solid_parts(float value) {
    return int(round(parts_per_cell * clamp(0.5 - value, 0.0, 1.0)));
}

int stored_form(int stored, float old, float value, float to_brush) {
    uint material = uint(stored) & piece_material_bits;
    int lost = solid_parts(old) - solid_parts(value);
    if (stamp.measures != 0u && lost > 0)
        atomicAdd(removed[material], uint(lost));
    if (stamp.material != no_material && to_brush < 0.5 && value < distance_band)
        material = stamp.material;
    return isomarch_with_material(value * stamp.step, material);
}
#else
int stored_form(int stored, float old, float value, float to_brush) {
    return value == old ? stored : floatBitsToInt(value);
}
#endif

void main() {
    ivec3 texel, place;
    if (!take_piece_texel(texel, place))
        return;
    stamp = stamps[isomarch_own_piece().number];
    float to_brush = brush_distance(place);
    if (to_brush >= distance_band)
        return;
    int stored = imageLoad(isomarch_destination, texel).x;
    float old = value_in(stored);
    int result = stored_form(stored, old, edited(old, to_brush, place), to_brush);
    if (result != stored)
        imageStore(isomarch_destination, texel, ivec4(result));
}
