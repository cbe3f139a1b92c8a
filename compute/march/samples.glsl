#include "compute/march/job.glsl"

// A sample's key is an integer that sorts like its value; see Threshold.
#if defined(UNSIGNED_SAMPLES)
layout(binding = samples_unit) uniform usampler3D samples;
#elif defined(SIGNED_SAMPLES)
layout(binding = samples_unit) uniform isampler3D samples;
#else
layout(binding = samples_unit) uniform sampler3D samples;
#endif

int key_of(uint stored) {
    return int(stored);
}

int key_of(int stored) {
    return stored;
}

int key_of(float stored) {
    int bits = floatBitsToInt(stored);
    return bits ^ (bits >> 31 & 0x7fffffff);
}

int key_at(ivec3 p) {
    return key_of(texelFetch(samples, p, 0).x);
}

bool is_inside(int key) {
    return key >= job.first_inside && key <= job.last_inside;
}

bool is_in_field(ivec3 p) {
    return all(lessThan(uvec3(p), uvec3(job.field_size)));
}

ivec3 clamp_to_field(ivec3 p) {
    return clamp(p, ivec3(0), job.field_size - 1);
}
