// The part of samples.glsl for a host's buffer, where x runs fastest and nothing is padded.
layout(std430) restrict readonly buffer Samples {
    int sample_words[];
};

#ifndef SAMPLE_BITS
#define SAMPLE_BITS 32
#endif

int sample_at(ivec3 p) {
    const int bits = SAMPLE_BITS;
    const uint per_word = 32u / uint(bits);
    uvec3 at = uvec3(clamp_to_field(p));
    uint index = at.x + uint(job.field_size.x) * (at.y + uint(job.field_size.y) * at.z);
    int word = sample_words[job.first_word + index / per_word];
    int place = int(index % per_word) * bits;
#if defined(UNSIGNED_SAMPLES)
    return int(uint(word) << 32 - bits - place >> 32 - bits);
#elif defined(SIGNED_SAMPLES)
    return word << 32 - bits - place >> 32 - bits;
#else
    return bits == 32 ? word : floatBitsToInt(unpackHalf2x16(uint(word) >> place).x);
#endif
}

ivec4 square_at(vec3 corner) {
    ivec3 p = ivec3(corner);
    return ivec4(sample_at(p), sample_at(p + ivec3(1, 0, 0)), sample_at(p + ivec3(0, 1, 0)),
                 sample_at(p + ivec3(1, 1, 0)));
}
