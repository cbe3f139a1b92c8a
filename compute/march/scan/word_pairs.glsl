// For the passes that sweep the field. One fetch gives two columns of samples, so an invocation
// takes two words that are neighbours in x. `p` is their first sample's place in the field.
#include "compute/march/common/bits.glsl"
#include "compute/march/common/samples.glsl"

#ifdef FIND_MISSING
#define HAS_BIT is_missing
#else
#define HAS_BIT is_inside
#endif

// Which samples lie between the field's start and `end`. All others count as outside.
uvec2 present_bits(ivec3 p, ivec3 end) {
    uint column = uint(p.z) < uint(end.z) ? low_bits(end.y - p.y) & ~low_bits(-p.y) : 0u;
    return mix(uvec2(0), uvec2(column), lessThan(uvec2(p.x, p.x + 1), uvec2(end.x)));
}

// Which of the first `count` samples are inside. The loop has no branch, so that all its fetches
// are under way at once.
uvec2 inside_bits(ivec3 p, int count) {
    uvec2 inside = uvec2(0);
    for (int y = 0; y < count; y += 2) {
        ivec4 keys = keys_of_square(vec3(p) + vec3(0, y, 0));
        inside |= uvec2(HAS_BIT(keys.x), HAS_BIT(keys.y)) << y;
        inside |= uvec2(HAS_BIT(keys.z), HAS_BIT(keys.w)) << y + 1;
    }
    return inside;
}
