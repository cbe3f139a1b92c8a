// Reads a field's samples, wherever and of whatever kind; add_sampler_defines() picks among them. A
// sample is passed around as an int: an integer by its low 32 bits, and a float by its bits.
#include "compute/march/common/job.glsl"

#if defined(UNSIGNED_SAMPLES) || defined(SIGNED_SAMPLES)
const bool samples_are_floats = false;
#else
const bool samples_are_floats = true;
#endif

// The level is no part of the job, so that a new one needs no upload.
uniform ivec2 inside_keys; // The first and the last; see Threshold.
uniform int base_key;      // The level counts from this key, for integers that a float cannot hold.
uniform vec2 usual_level;  // The level times each scale, as the sum of two floats.
uniform vec2 tiny_level;

bool is_in_field(ivec3 p) {
    return all(lessThan(uvec3(p), uvec3(job.field_size)));
}

ivec3 clamp_to_field(ivec3 p) {
    return clamp(p, ivec3(0), job.field_size - 1);
}

#ifdef SAMPLES_IN_BUFFER
#include "compute/march/common/samples_in_buffer.glsl"
#else
#include "compute/march/common/samples_in_texture.glsl"
#endif

// A sample's key is an integer that sorts like its value; see Threshold.
int key_of(int stored) {
#if defined(WIDE_INTEGERS) && defined(UNSIGNED_SAMPLES)
    return stored ^ 1 << 31;
#else
    return samples_are_floats ? stored ^ (stored >> 31 & 0x7fffffff) : stored;
#endif
}

float value_of(int stored) {
#ifdef WIDE_INTEGERS
    // Exact near the level, where it matters.
    int key = key_of(stored);
    float size = float(uint(max(key, base_key)) - uint(min(key, base_key)));
    return key < base_key ? -size : size;
#else
    return samples_are_floats ? intBitsToFloat(stored) : float(stored);
#endif
}

int key_at(ivec3 p) {
    return key_of(sample_at(p));
}

ivec4 keys_of_square(vec3 p) {
    ivec4 square = square_at(p);
    return ivec4(key_of(square.x), key_of(square.y), key_of(square.z), key_of(square.w));
}

bool is_inside(int key) {
    return key >= inside_keys.x && key <= inside_keys.y;
}

// Whether a float is NaN, whose keys lie beyond those of the infinities.
bool is_missing(int key) {
    const int infinity = 0x7f800000;
    return key > infinity || key < ~infinity;
}
