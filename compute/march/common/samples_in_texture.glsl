// The part of samples.glsl for an array of layers, or a host's 3-D texture.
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

ivec4 as_samples(uvec4 texels) {
    return ivec4(texels);
}

ivec4 as_samples(ivec4 texels) {
    return texels;
}

ivec4 as_samples(vec4 texels) {
    return floatBitsToInt(texels);
}

// Undefined beyond the field, but harmless: Vulkan's robustImageAccess is required for that.
int sample_at(ivec3 p) {
    return as_samples(texelFetch(samples, p, 0)).x;
}

// The samples at `p` plus (0, 0), (1, 0), (0, 1) and (1, 1) in x and y, clamped to the field.
ivec4 square_at(vec3 p) {
#ifdef SAMPLES_IN_3D
    vec3 at = (p + 0.5) * job.texel_size;
    return ivec4(as_samples(textureLod(samples, at, 0.0)).x,
                 as_samples(textureLodOffset(samples, at, 0.0, ivec3(1, 0, 0))).x,
                 as_samples(textureLodOffset(samples, at, 0.0, ivec3(0, 1, 0))).x,
                 as_samples(textureLodOffset(samples, at, 0.0, ivec3(1, 1, 0))).x);
#else
    return as_samples(textureGather(samples, vec3((p.xy + 1.0) * job.texel_size.xy, p.z))).wzxy;
#endif
}
