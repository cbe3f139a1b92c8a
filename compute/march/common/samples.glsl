// Reads a field's texture, whatever its kind; sampler_defines() picks among them.
#include "compute/march/common/job.glsl"

#ifdef SAMPLES_IN_3D
#define SAMPLER(prefix) prefix##3D
#else
#define SAMPLER(prefix) prefix##2DArray
#endif

#if defined(UNSIGNED_SAMPLES)
layout(binding = samples_unit) uniform SAMPLER(usampler) samples;
#elif defined(SIGNED_SAMPLES) || defined(FLOAT_BITS)
layout(binding = samples_unit) uniform SAMPLER(isampler) samples;
#else
layout(binding = samples_unit) uniform SAMPLER(sampler) samples;
#endif

#if defined(UNSIGNED_SAMPLES) || defined(SIGNED_SAMPLES)
const bool samples_are_floats = false;
#else
const bool samples_are_floats = true;
#endif

// A sample is passed around as an int: an integer as it is, and a float by its bits.
ivec4 as_samples(uvec4 texels) {
    return ivec4(texels);
}

ivec4 as_samples(ivec4 texels) {
    return texels;
}

ivec4 as_samples(vec4 texels) {
    return floatBitsToInt(texels);
}

int sample_at(ivec3 p) {
    return as_samples(texelFetch(samples, p, 0)).x;
}

float value_of(int stored) {
    return samples_are_floats ? intBitsToFloat(stored) : float(stored);
}

// A sample's key is an integer that sorts like its value; see Threshold.
int key_of(int stored) {
    return samples_are_floats ? stored ^ (stored >> 31 & 0x7fffffff) : stored;
}

int key_at(ivec3 p) {
    return key_of(sample_at(p));
}

bool is_inside(int key) {
    return key >= job.first_inside && key <= job.last_inside;
}

// Whether a float is NaN, whose keys lie beyond those of the infinities.
bool is_missing(int key) {
    const int infinity = 0x7f800000;
    return key > infinity || key < ~infinity;
}

bool is_in_field(ivec3 p) {
    return all(lessThan(uvec3(p), uvec3(job.field_size)));
}

ivec3 clamp_to_field(ivec3 p) {
    return clamp(p, ivec3(0), job.field_size - 1);
}
