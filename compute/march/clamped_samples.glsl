// Reads samples by texture coordinates, so that the sampler clamps them to the field at no cost.
#include "compute/march/samples.glsl"

#ifdef SAMPLES_IN_3D
vec3 coordinates_per_step() {
    return job.texel_size;
}

vec3 coordinates_of(vec3 p) {
    return (p + 0.5) * job.texel_size;
}
#else
vec3 coordinates_per_step() {
    return vec3(job.texel_size.xy, 1.0);
}

vec3 coordinates_of(vec3 p) {
    return vec3((p.xy + 0.5) * job.texel_size.xy, p.z);
}
#endif

int clamped_sample(vec3 coordinates) {
    return as_samples(textureLod(samples, coordinates, 0.0)).x;
}

// The keys at `p` plus (0, 0), (1, 0), (0, 1) and (1, 1) in x and y.
ivec4 keys_of_square(vec3 p) {
#ifdef SAMPLES_IN_3D
    ivec4 square =
        ivec4(clamped_sample(coordinates_of(p)), clamped_sample(coordinates_of(p + vec3(1, 0, 0))),
              clamped_sample(coordinates_of(p + vec3(0, 1, 0))),
              clamped_sample(coordinates_of(p + vec3(1, 1, 0))));
#else
    ivec4 square = as_samples(textureGather(samples, coordinates_of(p + vec3(0.5, 0.5, 0)))).wzxy;
#endif
    return ivec4(key_of(square.x), key_of(square.y), key_of(square.z), key_of(square.w));
}
